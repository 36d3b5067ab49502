// Making every certain fix, and taking that back.

import { batch, computed, signal } from "@preact/signals";
import { game } from "../shared/game";
import { counted } from "../shared/words";
import type { Edit } from "../worker/types";
import { checkRunner } from "./findings";
import { drafts, edits } from "./project";

interface Fixing {
  summary: string;
  before: Record<string, Edit>;
  after: Record<string, Edit>;
}

const last = signal<Fixing>();

/** What was done, until anything else is changed. */
export const fixedSummary = computed(() =>
  last.value?.after === edits.value ? last.value.summary : undefined,
);

export async function fixAll(): Promise<void> {
  const [given, before] = [drafts.value, edits.value];
  const fixed = await checkRunner.run("Fixing", (jobs) => jobs.fixAll(given, game.value));
  // What was typed in the meantime must not be lost.
  if (drafts.value !== given) return fixAll();
  if (fixed.count === 0) return;
  const fileCount = Object.keys(fixed.edits).length;
  const summary = `Fixed ${counted(fixed.count, "finding")} in ${counted(fileCount, "file")}.`;
  const after = { ...before, ...fixed.edits };
  batch(() => {
    edits.value = after;
    last.value = { summary, before, after };
  });
}

export function undoFixAll(): void {
  if (last.value && fixedSummary.value) edits.value = last.value.before;
}
