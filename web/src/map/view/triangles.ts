// The triangles of terrain and of static meshes, which are too many to be an object each.

import type { Point, Surface } from "../../../generated/uplane";
import type { Mesh } from "../../worker/types";

/** A normal with a greater Z than this is a floor's. */
const MIN_FLOOR_Z = 0.7;

export function triangleCount({ planes }: Mesh): number {
  return planes.length / 4;
}

function pointAt(numbers: Float32Array, at: number): Point {
  return [numbers[at] ?? 0, numbers[at + 1] ?? 0, numbers[at + 2] ?? 0];
}

export function surfaceOf({ name, corners, planes }: Mesh, index: number): Surface {
  const normal = pointAt(planes, index * 4);
  return {
    corners: [
      pointAt(corners, index * 9),
      pointAt(corners, index * 9 + 3),
      pointAt(corners, index * 9 + 6),
    ],
    normal,
    w: planes[index * 4 + 3] ?? 0,
    owner: name,
    kind: normal[2] > MIN_FLOOR_Z ? "floor" : "wall",
  };
}

/** Each is made only for as long as it is looked at. */
export function* surfacesOf(meshes: Mesh[]): Generator<Surface> {
  for (const mesh of meshes) {
    for (let index = 0; index < triangleCount(mesh); index++) yield surfaceOf(mesh, index);
  }
}
