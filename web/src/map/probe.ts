// A box the size of a player, which tells the regions that it touches.

import { computed, signal } from "@preact/signals";
import type { Point, Surface } from "../../generated/uplane";
import { game, gameOf } from "../shared/game";
import { isChanging } from "./regions/changes";
import { regionsFile } from "./regions/text";
import { model, runner, shownMap } from "./sources";
import { resting } from "./view/space";

export const probeCenter = signal<Point>();
export const probeExtent = computed<Point>(() => gameOf(game.value)?.pawnExtent ?? [0, 0, 0]);

model.subscribe(() => (probeCenter.value = undefined));

export function placeProbe(point: Point, surface: Surface | undefined): void {
  probeCenter.value = resting(point, surface, probeExtent.value);
}

export const touched = runner.follow("Probing", () => {
  const [center, map] = [probeCenter.value, shownMap.peek()];
  if (!center || !map || isChanging.value) return undefined;
  const [current, extent] = [regionsFile.value, probeExtent.value];
  return (jobs) => jobs.touched(current, map.name, { center, extent });
}).current;
