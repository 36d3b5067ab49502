// Between the level's axes and those of three.js, which are right-handed with Y up.

import { BufferAttribute, BufferGeometry, Vector3 } from "three";
import type { Point, Surface } from "../../../generated/uplane";

/** The X, Z and Y of the first, the third and the second corner of a triangle. */
const TURNED = [0, 2, 1, 6, 8, 7, 3, 5, 4];

export function toScene([x, y, z]: Point): Vector3 {
  return new Vector3(x, z, y);
}

export function toLevel({ x, y, z }: Vector3): Point {
  return [x, z, y];
}

export function offset([x, y, z]: Point, direction: Point, distance: number): Point {
  return [x + direction[0] * distance, y + direction[1] * distance, z + direction[2] * distance];
}

/** Where to put the centre of a box, in whole units, so that it lies against the surface at that point. */
export function resting(point: Point, surface: Surface | undefined, extent: Point): Point {
  const normal = surface?.normal ?? [0, 0, 0];
  const reach = normal.reduce(
    (sum, member, axis) => sum + Math.abs(member) * (extent[axis] ?? 0),
    0,
  );
  return offset(point, normal, reach).map(Math.round) as Point;
}

/** Each face gives two triangles fewer than it has corners. They come before the `more`, which have nine numbers each. */
export function triangulated(faces: Point[][], more: Float32Array[] = []): BufferGeometry {
  const fans = faces.flatMap((corners) =>
    corners
      .slice(2)
      .flatMap((last, index) => [corners[0] ?? last, corners[index + 1] ?? last, last].flat()),
  );
  const positions = new Float32Array(more.reduce((sum, { length }) => sum + length, fans.length));
  let at = 0;
  for (const numbers of [fans, ...more]) {
    // Swapping two axes turns a triangle over, so it is turned back.
    for (let first = 0; first < numbers.length; first += 9) {
      for (const offset of TURNED) positions[at++] = numbers[first + offset] ?? 0;
    }
  }
  return new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
}
