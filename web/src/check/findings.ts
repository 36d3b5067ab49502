// The findings in all the files, which follow each change.

import { computed } from "@preact/signals";
import type { Finding } from "../../generated/uplane";
import { game } from "../shared/game";
import { isUnder } from "../shared/paths";
import { pageRunner, Runner } from "../worker/runner";
import type { Upload } from "../worker/types";
import { drafts, isStarted } from "./project";
import { shown } from "./shown";

export const checkRunner = new Runner();

export const report = checkRunner.follow("Checking", () => {
  if (!isStarted.value) return undefined;
  const [checked, id] = [drafts.value, game.value];
  return async (jobs) => ({ checked, ...(await jobs.check(checked, id)) });
});

export const rules = pageRunner.follow("Starting", () =>
  isStarted.value ? (jobs) => jobs.rules() : undefined,
).current;

export const byName = computed(() =>
  Map.groupBy(report.latest.value?.findings ?? [], ({ message }) => message.file),
);

/** The name is that of a file of text, or of a class in a package. */
export function findingsIn(name: string): Finding[] {
  return byName.value.get(name) ?? [];
}

/** With those in its classes, if it is a package. */
export function findingsUnder(upload: Upload): Finding[] {
  return [...byName.value].flatMap(([name, findings]) =>
    isUnder(upload.name, name) ? findings : [],
  );
}

export const shownFindings = computed(() => (shown.value ? findingsIn(shown.value.name) : []));
