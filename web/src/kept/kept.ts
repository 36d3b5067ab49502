// Work that survives a reload.

import { type Signal, signal } from "@preact/signals";
import * as v from "valibot";
import { notify, remark } from "../shared/notices";
import { keep, loaded } from "./storage";

/**
 * A value that is kept. Users have work stored under its key, so that stays, and a change to its shape
 * needs a new version of the storage.
 */
export function kept<T>(key: string, shape: v.GenericSchema<T>, initial: T): Signal<T> {
  const stored = loaded.has(key) ? v.safeParse(shape, loaded.get(key)) : undefined;
  if (stored?.success === false) {
    const text = `What this browser had kept as “${key}” is damaged, so the page goes on without it.`;
    notify(remark("warning", text));
  }
  const value = signal(stored?.success ? stored.output : initial);
  let last = value.peek();
  value.subscribe((current) => {
    if (current !== last) keep(key, current);
    last = current;
  });
  return value;
}
