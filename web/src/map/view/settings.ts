// How the map is looked at.

import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import type { Point } from "../../../generated/uplane";
import { kept } from "../../kept/kept";
import { model, shown, viewed } from "../sources";

export const MODES = ["3D", "Plan", "Table"] as const;
export type Mode = (typeof MODES)[number];

/** Headroom for a cut, so that it passes over a player and under the floor above. */
const HEADROOM = 64;

export const hasWebGl = signal(true);
export const chosenMode = kept("map.mode", v.picklist(MODES), "3D");

export function isAvailable(wanted: Mode): boolean {
  return (
    wanted === "Table" || (shown.value?.isLevel === true && (wanted === "Plan" || hasWebGl.value))
  );
}

export const mode = computed<Mode>(
  () => [chosenMode.value, "Plan" as const].find(isAvailable) ?? "Table",
);

export const showsSky = signal(false);

/** Nothing above this height is shown. */
export const cut = signal(Infinity);

export function cutJustAbove(height: number): void {
  cut.value = Math.round(height + HEADROOM);
}

/** A roof of brushes is not drawn from above, but one of meshes has a top, which would hide the level. */
const usualCut = computed(() => {
  const hasProps = viewed.current.value?.meshes.some(
    ({ isTerrain, isSky }) => !isTerrain && !isSky,
  );
  return hasProps && model.value ? Math.round(model.value.frame[1][2]) : Infinity;
});

/** Takes back any cut of the user's, and raises the usual one until all these points are under it. */
export function uncover(points: Point[] = []): void {
  cut.value = points.reduce((height, [, , z]) => Math.max(height, Math.ceil(z)), usualCut.peek());
}

model.subscribe(() => uncover());

export const surfaces = computed(
  () => model.value?.surfaces.filter(({ kind }) => showsSky.value || kind !== "sky") ?? [],
);

export const meshes = computed(
  () => viewed.current.value?.meshes.filter(({ isSky }) => showsSky.value || !isSky) ?? [],
);

const darkness = matchMedia("(prefers-color-scheme: dark)");
export const isDark = signal(darkness.matches);
darkness.addEventListener("change", () => (isDark.value = darkness.matches));
