// The picture, in words.

import type { Worked } from "./scene";
import { brief, isInside } from "./spots";

/** What the result of the sum means. */
export function aboutDistance({ scene, distance, trueDistance, isOnPlane }: Worked): string {
  if (scene.normalLength === 0) return "With no normal, the sum is 0 for every point.";
  if (distance === 0) return "The point is on the plane.";
  const side = distance > 0 ? "in front of" : "behind";
  if (isOnPlane)
    return `Only rounding puts the point ${side} the plane. Give PlaneSide a tolerance.`;
  if (scene.normalLength === 1)
    return `The point is ${brief(Math.abs(distance))} ${side} the plane.`;
  const length = brief(scene.normalLength);
  return `That is ${length} times the true distance, ${brief(trueDistance)}, because the normal is ${length} long.`;
}

export function aboutW({ scene: { normalLength }, w, fromOrigin }: Worked): string {
  if (normalLength === 0)
    return "A normal of (0,0,0) points nowhere, so this is not a plane at all.";
  if (w === 0) return "W is 0, so the plane goes through the origin.";
  const walk = `To reach the plane from the origin, walk ${brief(fromOrigin)}`;
  return w > 0
    ? `${walk} along the normal. So W is positive, and the origin is behind the plane.`
    : `${walk} against the normal. So W is negative, and the origin is in front of the plane.`;
}

export function aboutNormal({ scene: { normalLength } }: Worked): string {
  if (normalLength === 0) {
    return "PlaneNormalize gives NaN. Use PlaneTryNormalize where this can happen.";
  }
  if (normalLength === 1) return "The normal is 1 long, so the sum gives the true distance.";
  return `The normal is ${brief(normalLength)} long, and W is scaled to match, so the plane has not moved. But distances are scaled too, so a projected or mirrored point lands on a cross, not in its ring.`;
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
