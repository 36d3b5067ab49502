// What "Work out" and "Compare" share.

import { computed } from "@preact/signals";
import * as v from "valibot";
import type { ActorFields, ScriptFunction } from "../../generated/uplane";
import { kept } from "../kept/kept";
import { rootOf } from "../shared/paths";
import { pageRunner } from "../worker/runner";
import type { Draft } from "../worker/types";
import { draftOf, drafts, isStarted, shownFile } from "./project";
import { shown } from "./shown";

export const TOOLS = ["Findings", "Work out", "Compare"] as const;

export const tool = kept("check.tool", v.picklist(TOOLS), "Findings");

export const NO_ACTOR: ActorFields = { class: "", state: "", settings: "", stubs: "", fixed: "" };
export const ACTOR = v.object({
  class: v.string(),
  state: v.string(),
  settings: v.string(),
  stubs: v.string(),
  fixed: v.string(),
});

export const helperNames = pageRunner.follow("Starting", () =>
  isStarted.value ? (jobs) => jobs.helperNames() : undefined,
).current;

export const functionsInFile = pageRunner.follow("Listing the functions", () => {
  const upload = shownFile.value;
  if (!isStarted.value || tool.value === "Findings" || !upload) return undefined;
  const draft = draftOf(upload);
  return (jobs) => jobs.functions(draft);
});

export const shownFunctions = computed(
  () => functionsInFile.latest.value?.filter(({ file }) => file === shown.value?.name) ?? [],
);

/** As in `Rocket.HitWall` or `Rocket.Flying.HitWall`. */
export function fullName(declared: ScriptFunction): string {
  return [declared.class, declared.state, declared.name].filter(Boolean).join(".");
}

/**
 * The scripts as the command would be given them: each of `named` by its own path, then the folder of the
 * shown file, and then the rest.
 */
export function scriptsAfter(named: Draft[]): Draft[] {
  const leaders = [...new Map(named.map((draft) => [draft.upload.id, draft])).values()];
  const runs = ({ upload }: Draft): boolean =>
    upload.kind !== "config" &&
    !upload.isAside &&
    !leaders.some((own) => own.upload.id === upload.id);
  const root = rootOf(shownFile.value?.name ?? "");
  const isNear = ({ upload }: Draft): boolean => rootOf(upload.name) === root;
  const rest = drafts.value.filter(runs).sort((a, b) => Number(isNear(b)) - Number(isNear(a)));
  return [...leaders.map((draft) => ({ ...draft, isNamed: true })), ...rest];
}
