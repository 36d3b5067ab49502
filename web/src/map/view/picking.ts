// What lies under the pointer. This needs no WebGL.

import { computed } from "@preact/signals";
import { Mesh } from "three";
import type { Picked } from "../picked";
import { type Pixel, rayThrough } from "./camera";
import { cut, meshes, surfaces } from "./settings";
import { toLevel, triangulated } from "./space";
import { surfaceOf, triangleCount } from "./triangles";

/** The level, and the surface that each of its first triangles is a part of. Those of the meshes follow. */
export const level = computed(() => ({
  geometry: triangulated(
    surfaces.value.map(({ corners }) => corners),
    meshes.value.map(({ corners }) => corners),
  ),
  owners: surfaces.value.flatMap((surface) => surface.corners.slice(2).map(() => surface)),
}));

function partAt(triangle: number): Pick<Picked, "surface" | "mesh"> {
  const { owners } = level.value;
  let index = triangle - owners.length;
  for (const mesh of index < 0 ? [] : meshes.value) {
    if (index < triangleCount(mesh)) return { surface: surfaceOf(mesh, index), mesh };
    index -= triangleCount(mesh);
  }
  return { surface: owners[triangle] };
}

/** Like the eye, this passes through the backs of walls and through all that is cut off. */
export function surfaceAt(pixel: Pixel): Picked | undefined {
  const hit = rayThrough(pixel)
    .intersectObject(new Mesh(level.value.geometry))
    .find(({ point }) => point.y <= cut.value + 0.5);
  return hit && { point: toLevel(hit.point), ...partAt(hit.faceIndex ?? 0) };
}
