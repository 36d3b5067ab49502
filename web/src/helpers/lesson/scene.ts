// The plane, the point and the ray, and what the helpers make of them.

import * as v from "valibot";
import type { Lesson, LessonScene } from "../../../generated/uplane";
import { kept } from "../../kept/kept";
import { pageRunner } from "../../worker/runner";
import { view, wasShown } from "../view";
import { degreesOf, directionAt, keptInside, opposite, type Spot } from "./spots";

/** A scene with its own results, so that the picture never mixes two moments. */
export type Worked = Lesson & { scene: LessonScene };

export type Movable = "pivot" | "point" | "rayStart" | "rayEnd";

/** The ramp of the manual. */
const RAMP: LessonScene = {
  pivot: { x: 2, z: 6 },
  facing: { x: 0.6, z: 0.8 },
  normalLength: 1,
  point: { x: 9.5, z: 3.5 },
  rayStart: { x: -1, z: 13 },
  rayEnd: { x: -1.5, z: 11 },
};

export const EXAMPLES: Record<string, LessonScene> = {
  Ramp: RAMP,
  "Negative W": { ...RAMP, facing: opposite(RAMP.facing) },
  "Long normal": { ...RAMP, normalLength: 2 },
  "Zero normal": { ...RAMP, normalLength: 0 },
  Parallel: { ...RAMP, rayEnd: { x: 3, z: 10 } },
  Miss: { ...RAMP, rayEnd: { x: 2, z: 12.5 } },
};

/** Quarters are exact in a float, so the calls stay short. */
const GRID_STEP = 0.25;

const SPOT = v.object({ x: v.number(), z: v.number() });
const SCENE = v.object({
  pivot: SPOT,
  facing: SPOT,
  normalLength: v.number(),
  point: SPOT,
  rayStart: SPOT,
  rayEnd: SPOT,
});

export const scene = kept("helpers.scene", SCENE, RAMP);

export const worked = pageRunner.follow<Worked>("Working out the picture", () => {
  if (!wasShown.value || view.value !== "How planes work") return undefined;
  const current = scene.value;
  return async (jobs) => ({ ...(await jobs.lesson(current)), scene: current });
}).latest;

export function change(part: Partial<LessonScene>): void {
  scene.value = { ...scene.value, ...part };
}

/** Never negative zero. */
function snapped(number: number, step: number): number {
  return Math.round(number / step) * step + 0;
}

export function move(what: Movable, to: Spot): void {
  const { x, z } = keptInside(to, 0.5);
  change({ [what]: { x: snapped(x, GRID_STEP), z: snapped(z, GRID_STEP) } });
}

export function face(direction: Spot): void {
  change({ facing: directionAt(Math.round(degreesOf(direction))) });
}

/** In steps of five degrees, against the clock. They stop at level and at upright. */
export function turn(steps: number): void {
  change({ facing: directionAt(snapped(degreesOf(scene.value.facing), 5) + steps * 5) });
}
