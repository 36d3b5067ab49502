// The picture, in words.

import type { Worked } from "./scene";
import { brief, isInside } from "./spots";

export function aboutNormal({ scene: { normalLength }, w }: Worked): string {
  if (normalLength === 0) {
    return "A normal of (0,0,0) points nowhere, so this is not a plane at all. Every point seems to be on it, and PlaneNormalize gives NaN. Use PlaneTryNormalize where this can happen.";
  }
  if (normalLength === 1) {
    return `W is how far the plane is from the origin, along the normal: ${brief(w)}. The signed distance is how far the point is from the plane: plus in front, and minus behind.`;
  }
  const length = brief(normalLength);
  return `The normal is ${length} long, so W and the distance are ${length} times what they should be, and a projected or mirrored point lands in the wrong place: on a cross, not in its ring. The plane itself, the side and the hit are still right.`;
}

export function aboutRay({ scene, ray }: Worked): string {
  switch (ray.kind) {
    case "hit": {
      const where = isInside(ray.place) ? "" : ", outside the picture";
      return `The ray hits at Start + Dir * T, after ${brief(ray.t)} lengths of Dir${where}.`;
    }
    case "parallel":
      return "The ray is parallel to the plane, so there is no hit.";
    case "grazing":
      return "The ray is parallel to the plane, but rounding can make script find a hit very far away.";
    case "away":
      return "The ray points away from the plane, so it misses.";
    case "degenerate":
      return scene.normalLength === 0
        ? "The ray has no plane to hit."
        : "Dir is zero, so the ray goes nowhere and hits nothing.";
  }
}
