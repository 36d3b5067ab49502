// Whether a surface lies between the eye and a marker.

import { effect, signal } from "@preact/signals";
import { FrontSide } from "three";
import { MeshBVH } from "three-mesh-bvh";
import type { Point } from "../../../generated/uplane";
import { type Pixel, rayThrough } from "./camera";
import { level } from "./picking";
import { cut } from "./settings";
import { toScene } from "./space";

/** An actor may be sunk this far into what it stands on. */
const SLACK = 16;
/** The tree takes a moment to build, so the level is drawn first. */
const MILLISECONDS_BEFORE_BUILDING = 300;

const tree = signal<MeshBVH>();

effect(() => {
  const { geometry } = level.value;
  tree.value = undefined;
  if (geometry.getAttribute("position").count === 0) return;
  const build = (): void => void (tree.value = new MeshBVH(geometry, { indirect: true }));
  const timer = setTimeout(build, MILLISECONDS_BEFORE_BUILDING);
  return () => clearTimeout(timer);
});

/** The pixel is the point's own. */
export function isCovered(point: Point, pixel: Pixel): boolean {
  const { ray } = rayThrough(pixel);
  const hits = tree.value?.raycast(
    ray,
    FrontSide,
    0,
    ray.origin.distanceTo(toScene(point)) - SLACK,
  );
  return hits?.some((hit) => hit.point.y <= cut.value) ?? false;
}
