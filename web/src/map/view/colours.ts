// The colours of the level, and the shapes that are laid over it.

import { computed } from "@preact/signals";
import { Color, MathUtils, SRGBColorSpace } from "three";
import type { Point, Surface } from "../../../generated/uplane";
import { highlight, picked } from "../picked";
import { outlines, regionNamed, selected } from "../regions/listing";
import { model } from "../sources";
import { isDark } from "./settings";

export interface Tint {
  faces: Point[][];
  colour: string;
  opacity: number;
}

const HIGHLIGHT = "#ffc400";

/** Neighbouring brushes and meshes get slightly different shades, which shows where each one ends. */
function grain(name: string): number {
  let hash = 0;
  for (const letter of name) hash = (hash * 31 + letter.charCodeAt(0)) % 9973;
  return ((hash * 37) % 16) / 15 - 0.5;
}

/** Floors go from cool to warm with their height, and walls are shaded by the way that they face. */
export function colourOf({ kind, normal: [x, y, z], owner }: Surface, height: number): Color {
  const [[, , low], [, , high]] = model.value?.frame ?? [
    [0, 0, 0],
    [0, 0, 1],
  ];
  const level = MathUtils.clamp((height - low) / Math.max(high - low, 1), 0, 1);
  const light =
    0.13 * x +
    0.07 * y +
    0.12 * z +
    0.06 * grain(owner) +
    (isDark.value && kind === "floor" ? -0.2 : 0);
  const colour = new Color();
  if (kind === "mover") return colour.setHSL(0.07, 0.55, 0.55 + light, SRGBColorSpace);
  if (kind === "floor")
    return colour.setHSL(0.56 - 0.44 * level, 0.34, 0.5 + 0.16 * level + light, SRGBColorSpace);
  return colour.setHSL(0.6, 0.07, 0.38 + 0.16 * level + light, SRGBColorSpace);
}

const selectedName = computed(() => selected.value?.name.toLowerCase());

const regionTints = computed<Tint[]>(() =>
  outlines.value.map(({ name, faces }) => ({
    faces,
    colour: regionNamed(name)?.colour ?? HIGHLIGHT,
    opacity: name.toLowerCase() === selectedName.value ? 0.34 : 0.2,
  })),
);

export const tints = computed<Tint[]>(() => {
  const { surface, mesh } = picked.value ?? {};
  const isPiece = ({ owner, normal, w }: Surface): boolean =>
    owner === surface?.owner && w === surface.w && normal.join() === surface.normal.join();
  // The editor cuts one surface of a brush into many pieces.
  const pieces = surface && (mesh ? [surface] : model.value?.surfaces.filter(isPiece));
  return [
    ...regionTints.value,
    { faces: pieces?.map(({ corners }) => corners) ?? [], colour: HIGHLIGHT, opacity: 0.4 },
    { faces: highlight.value ?? [], colour: HIGHLIGHT, opacity: 0.4 },
  ];
});
