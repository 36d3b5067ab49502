// The fields of "Compare", and the work that they ask for.

import { computed } from "@preact/signals";
import * as v from "valibot";
import type { ScriptFunction } from "../../generated/uplane";
import { kept } from "../kept/kept";
import { game } from "../shared/game";
import { OnDemand } from "../worker/onDemand";
import { pageRunner } from "../worker/runner";
import type { Draft } from "../worker/types";
import { draftOf, drafts, isStarted } from "./project";
import { contents, shown } from "./shown";
import {
  ACTOR,
  fullName,
  functionsInFile,
  helperNames,
  NO_ACTOR,
  scriptsAfter,
  shownFunctions,
  tool,
} from "./tools";

const CHOICES = v.object({
  own: v.string(),
  /** The id of the file with the other version, or nothing for a helper. */
  source: v.string(),
  helper: v.string(),
  version: v.string(),
  cases: v.number(),
  seed: v.number(),
});

export const choices = kept("compare.choices", CHOICES, {
  own: "OldMod.DistToPlane",
  source: "",
  helper: "PlaneDistanceToPoint",
  version: "",
  cases: 2000,
  seed: 1,
});
export const actor = kept("compare.actor", ACTOR, NO_ACTOR);

export function choose(changes: Partial<typeof choices.value>): void {
  choices.value = { ...choices.value, ...changes };
}

export const ownFunction = computed(() => {
  const chosen = shownFunctions.value.find((one) => fullName(one) === choices.value.own);
  return chosen ?? shownFunctions.value[0];
});

export function chooseOwn(own: string): void {
  const name = own.split(".").at(-1)?.toLowerCase();
  const namesake = helperNames.value?.find((helper) => helper.toLowerCase() === name);
  choose({ own, version: "", helper: namesake ?? choices.value.helper });
}

/** A copy of each source as it was given, if any has been changed. A change to a parent counts too. */
const asGiven = computed((): Draft[] => {
  const runs = ({ upload }: Draft): boolean =>
    !upload.isAside || upload.id === shown.value?.upload.id;
  const texts = drafts.value.filter(
    (draft) => runs(draft) && ["script", "macros"].includes(draft.upload.kind),
  );
  if (!texts.some(({ edit }) => edit)) return [];
  return texts.map(({ upload }) => ({
    upload: { ...upload, id: formerId(upload.id), name: `Before your changes/${upload.name}` },
  }));
});

function formerId(id: string | undefined): string {
  return `${id} as given`;
}

/** The files that could have another version. */
export const sources = computed((): Draft[] => [
  ...asGiven.value.filter(({ upload }) => upload.id === formerId(shown.value?.upload.id)),
  ...drafts.value.filter(({ upload }) => upload.kind !== "config" && upload.kind !== "macros"),
]);

/** Against a helper there is none. */
export const source = computed(() =>
  sources.value.find(({ upload }) => upload.id === choices.value.source),
);

const functionsInSource = pageRunner.follow("Listing the functions", () => {
  if (!isStarted.value || tool.value !== "Compare") return undefined;
  const draft = source.value;
  return draft && ((jobs) => jobs.functions(draft));
});

/** Those of the same name come first. Of a package's thousands, the others are only those of the same class. */
export const versions = computed((): ScriptFunction[] => {
  const own = ownFunction.value;
  if (!own) return [];
  const shares = (one: ScriptFunction, part: "name" | "class" | "state"): boolean =>
    one[part]?.toLowerCase() === own[part]?.toLowerCase();
  const likeness = (one: ScriptFunction): number =>
    4 * Number(shares(one, "name")) +
    2 * Number(shares(one, "class")) +
    Number(shares(one, "state"));
  const isOffered = (one: ScriptFunction): boolean =>
    one.file === source.value?.upload.name || shares(one, "name") || shares(one, "class");
  const isItself = (one: ScriptFunction): boolean =>
    one.file === own.file && fullName(one) === fullName(own);
  const offered =
    functionsInSource.latest.value?.filter((one) => isOffered(one) && !isItself(one)) ?? [];
  return offered.sort((a, b) => likeness(b) - likeness(a));
});

export const version = computed(
  () => versions.value.find((one) => fullName(one) === choices.value.version) ?? versions.value[0],
);

export const comparing = new OnDemand(
  "Comparing",
  () => {
    const [own, ownFile, otherFile] = [ownFunction.value, shown.value?.upload, source.value];
    const { helper, cases, seed } = choices.value;
    const reference = otherFile && version.value;
    if (!own || !ownFile || (otherFile && !reference)) return undefined;
    const given = scriptsAfter([draftOf(ownFile), ...(otherFile ? [otherFile] : [])]);
    // Each class finds its parent in its own folder first, so the two sets stay apart.
    if (otherFile && asGiven.value.includes(otherFile))
      given.push(...asGiven.value.filter((own) => own !== otherFile));
    const other = reference ? fullName(reference) : helper;
    const pairing = {
      own: fullName(own),
      other,
      actor: actor.value,
      cases,
      seed,
      game: game.value,
    };
    return async (jobs) => ({
      ...(await jobs.compare(given, pairing)),
      given,
      ownSource: own.file,
      otherSource: reference?.file,
    });
  },
  [contents, functionsInFile, functionsInSource],
);

/** The lines that the last comparison did not put to the test, for as long as that holds. */
export const doubts = computed(() => {
  const result = comparing.result.value;
  return result?.given.every(isUnchanged) ? result.doubts : [];
});

function isUnchanged({ upload, edit }: Draft): boolean {
  return draftOf(upload).edit === edit;
}
