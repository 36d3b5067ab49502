// The fields of "Work out", and the work that they ask for.

import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import * as v from "valibot";
import type { ActorFields, CallFields, Question } from "../../generated/uplane";
import { kept } from "../kept/kept";
import { game } from "../shared/game";
import { OnDemand } from "../worker/onDemand";
import type { Draft } from "../worker/types";
import { draftOf, showsExample } from "./project";
import { contents, shown, showSource } from "./shown";
import { ACTOR, functionsInFile, NO_ACTOR, scriptsAfter, shownFunctions, tool } from "./tools";

const ON_EXAMPLE = "DistToPlane(MakePlane(0,0,1,64), vect(0,0,100))";
const ON_HELPERS = "RayHitPlane(vect(4,0,9), vect(0,0,-1), MakePlane(0.6,0,0.8,6), T)";

const ownExpression = kept("workOut.expression", v.optional(v.string()), undefined);
const ownActor = kept("workOut.actor", ACTOR, NO_ACTOR);
export const float = kept<Question["float"]>(
  "workOut.float",
  v.picklist(["single", "x87"]),
  "single",
);
export const vectorFields = kept(
  "workOut.vectors",
  v.object({ name: v.string(), count: v.number(), seed: v.number() }),
  { name: "", count: 100, seed: 1 },
);

/** A call from "Compare", which stands in the fields for a while and leaves the user's own alone. */
export const borrowed = signal<CallFields>();

export const expression = computed(
  () =>
    borrowed.value?.expression ??
    ownExpression.value ??
    (showsExample.value ? ON_EXAMPLE : ON_HELPERS),
);
export const actor: ReadonlySignal<ActorFields> = computed(
  () => borrowed.value?.actor ?? ownActor.value,
);

export function setExpression(expression: string): void {
  if (borrowed.value) borrowed.value = { ...borrowed.value, expression };
  else ownExpression.value = expression;
}

export function setActor(actor: ActorFields): void {
  if (borrowed.value) borrowed.value = { ...borrowed.value, actor };
  else ownActor.value = actor;
}

export const vectorFunction = computed(
  () => vectorFields.value.name.trim() || (shownFunctions.value[0]?.name ?? "RayHitPlane"),
);

function question(expression: string): Question {
  const source = shown.value?.name ?? "";
  return { expression, actor: actor.value, float: float.value, game: game.value, shown: source };
}

/** A source stays in its folder, where it hides no namesake. A package there would give way to sources. */
function scripts(): Draft[] {
  const upload = shown.value?.upload;
  const isNamed =
    upload && upload.kind !== "config" && (upload.isAside === true || upload.kind === "package");
  return scriptsAfter(isNamed ? [draftOf(upload)] : []);
}

export const workingOut = new OnDemand(
  "Working out",
  () => {
    const [given, asked] = [
      scripts(),
      { ...question(expression.value), actor: { ...actor.value, fixed: "" } },
    ];
    return (jobs) => jobs.workOut(given, asked);
  },
  [contents],
);

export const makingVectors = new OnDemand(
  "Making test vectors",
  () => {
    const [given, asked] = [scripts(), question(vectorFunction.value)];
    const { count, seed } = vectorFields.value;
    return async (jobs) => ({
      called: asked.expression,
      ...(await jobs.testVectors(given, asked, count, seed)),
    });
  },
  [contents, functionsInFile],
);

export async function workOutCall(call: CallFields, source: string): Promise<void> {
  batch(() => {
    borrowed.value = call;
    tool.value = "Work out";
  });
  await showSource(source);
  void workingOut.run();
}
