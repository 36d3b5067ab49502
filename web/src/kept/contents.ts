// The bytes of each file are stored apart from the lists that name it, so that they are written only once.
// They are not stored as blobs, which WebKit refuses in a private window.

import type { Upload } from "../worker/types";

export const CONTENTS_PREFIX = "contents/";

export function keyOfContents({ id }: { id: string }): string {
  return CONTENTS_PREFIX + id;
}

/** A copy in which `change` has replaced each upload, however deep. One that it drops leaves its list. */
export function withUploads(value: unknown, change: (upload: Upload) => unknown): unknown {
  if (Array.isArray(value)) {
    return value.map((item) => withUploads(item, change)).filter((item) => item !== undefined);
  }
  if (typeof value !== "object" || value?.constructor !== Object) return value;
  if ("blob" in value) return change(value as Upload);
  const members = Object.entries(value).map(([key, member]) => [key, withUploads(member, change)]);
  return Object.fromEntries(members);
}

export function uploadsIn(value: unknown): Upload[] {
  const uploads: Upload[] = [];
  withUploads(value, (upload) => uploads.push(upload));
  return uploads;
}
