// The spot that the user has clicked on or searched for.

import { computed, signal } from "@preact/signals";
import type { Landmark, Point, Surface } from "../../generated/uplane";
import type { Mesh } from "../worker/types";
import { maps, model, runner, shownMap } from "./sources";
import { offset } from "./view/space";

export interface Picked {
  point: Point;
  surface?: Surface;
  /** What the surface is a triangle of, unless it is a brush's. */
  mesh?: Mesh;
  landmark?: Landmark;
}

/** A part of the map that could become a region. */
export interface Piece {
  kind: "brush" | "zone";
  name: string;
}

export const picked = signal<Picked>();

/** The one whose button the pointer or the focus is on. */
export const considered = signal<Piece>();

model.subscribe(() => (picked.value = undefined));
picked.subscribe(() => (considered.value = undefined));

/** Its name, after its label if that says more. */
export function titleOf({ name, label }: Landmark): string {
  return label === undefined || name.startsWith(label) ? name : `${label} (${name})`;
}

export function pickLandmark(landmark: Landmark): void {
  picked.value = { point: landmark.location, landmark };
}

/** The brush or the zone that was picked itself, unlike those that only hold the spot. */
export const ownPiece = computed<Piece | undefined>(() => {
  const { surface, mesh, landmark } = picked.value ?? {};
  if (surface) return mesh ? undefined : { kind: "brush", name: surface.owner };
  if (landmark?.kind === "place" && /volume$/i.test(landmark.detail))
    return { kind: "brush", name: landmark.name };
  return landmark?.kind === "brush" || landmark?.kind === "zone"
    ? { kind: landmark.kind, name: landmark.name }
    : undefined;
});

export const surroundings = runner.follow("Looking around", () => {
  const [spot, map, all] = [picked.value, shownMap.peek(), maps.peek()];
  if (!spot || !map) return undefined;
  // A point on a surface could count as being on either side of it.
  const point = spot.surface ? offset(spot.point, spot.surface.normal, 2) : spot.point;
  return async (jobs) => ({
    literal: spot.surface && (await jobs.literal(spot.surface)),
    ...(await jobs.surroundings(all, map.name, point)),
  });
}).current;

export const highlight = runner.follow("Outlining", () => {
  const piece = considered.value ?? (picked.value?.surface ? undefined : ownPiece.value);
  const [map, all] = [shownMap.peek(), maps.peek()];
  return piece && map && ((jobs) => jobs.faces(all, map.name, piece.kind, piece.name));
}).current;
