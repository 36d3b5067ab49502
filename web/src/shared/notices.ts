// Messages that belong to no one place on the page. They stay until they are dismissed or replaced.

import { signal } from "@preact/signals";
import type { Message } from "../../generated/uplane";
import { Stopped } from "./tasks";

export interface Notice extends Message {
  offer?: Offer;
  /** The next notices on this topic take its place. */
  topic?: string;
}

/** A button under a notice. */
export interface Offer {
  label: string;
  take: () => void;
  isOpen?: () => boolean;
}

export const notices = signal<Notice[]>([]);

/** A message of the page's own. It has no code, since no program reads it. */
export function remark(severity: Message["severity"], text: string, offer?: Offer): Notice {
  return { severity, code: "", text, located: text, file: "", advice: [], offer };
}

export function failure(cause: unknown): Notice {
  const text = cause instanceof Error ? cause.message : String(cause);
  return remark(cause instanceof Stopped ? "warning" : "error", text);
}

export function notify(...fresh: Notice[]): void {
  const isRepeated = (old: Notice): boolean => fresh.some(({ located }) => located === old.located);
  notices.value = [...notices.peek().filter((old) => !isRepeated(old)), ...fresh];
}

export function notifyOn(topic: string, fresh: Notice[]): void {
  notices.value = notices.peek().filter((old) => old.topic !== topic);
  notify(...fresh.map((notice) => ({ ...notice, topic })));
}
