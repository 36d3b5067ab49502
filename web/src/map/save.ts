import type { Made } from "../../generated/uplane";
import { download } from "../shared/download";
import { notifyOn } from "../shared/notices";
import type { Job } from "../worker/runner";
import { runner } from "./sources";

/** Downloads what the job makes. Unless the library names it, it is named after another file. */
export async function save(namesake: string, extension: string, job: Job<Made>): Promise<void> {
  const { text, name, messages } = await runner.run("Writing the file", job);
  notifyOn("download", messages);
  if (text !== undefined) download(name ?? `${namesake.replace(/\.\w+$/, "")}.${extension}`, text);
}
