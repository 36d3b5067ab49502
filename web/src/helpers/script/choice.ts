// What the user has chosen, and the script that comes of it.

import { signal } from "@preact/signals";
import * as v from "valibot";
import type { ListedHelper } from "../../../generated/uplane";
import { game } from "../../shared/game";
import { kept } from "../../kept/kept";
import { pageRunner } from "../../worker/runner";
import { wasShown } from "../view";

const EXAMPLE = [
  "PlaneFromPointAndNormal",
  "PlaneNormalize",
  "PlaneDistanceToPoint",
  "MakePlane",
  "RayHitPlane",
];

const savedTicks = kept("helpers.ticked", v.array(v.string()), EXAMPLE);
export const packageName = kept("helpers.package", v.string(), "PlaneLib");
export const className = kept("helpers.class", v.string(), "PlaneMath");
export const hasSelfTest = kept("helpers.selfTest", v.boolean(), false);

/** The helper that is being read. Each choice is a new object, so that a second one scrolls again. */
export const chosen = signal<{ name: string }>();

export const catalogue = pageRunner.follow("Listing the helpers", () => {
  const id = game.value;
  return wasShown.value ? (jobs) => jobs.listHelpers(id) : undefined;
}).latest;

export const script = pageRunner.follow("Writing the helpers", () => {
  const order = {
    game: game.value,
    helpers: ticked().map(({ name }) => name),
    packageName: packageName.value,
    className: className.value,
    hasSelfTest: hasSelfTest.value,
  };
  return order.helpers.length > 0 ? (jobs) => jobs.writeHelpers(order) : undefined;
});

export function isTicked(helper: ListedHelper): boolean {
  return savedTicks.value.includes(helper.name);
}

export function ticked(): ListedHelper[] {
  return catalogue.value?.filter(isTicked) ?? [];
}

export function setTicked(helpers: ListedHelper[], isOn: boolean): void {
  const names = helpers.map(({ name }) => name);
  const others = savedTicks.value.filter((name) => !names.includes(name));
  savedTicks.value = isOn ? [...others, ...names] : others;
}

/** The ticked helpers that bring this one along, unless it is ticked itself. */
export function broughtBy(helper: ListedHelper): string[] {
  if (isTicked(helper)) return [];
  const callers = ticked().filter(({ calls }) => calls.includes(helper.name));
  return callers.map(({ name }) => name);
}
