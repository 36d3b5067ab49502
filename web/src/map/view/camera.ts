// Where the map is looked at from. The plan and the 3D view look at the same spot, at the same scale.

import { computed, signal } from "@preact/signals";
import {
  Box3,
  MathUtils,
  OrthographicCamera,
  PerspectiveCamera,
  Raycaster,
  Vector2,
  Vector3,
} from "three";
import type { Point } from "../../../generated/uplane";
import { model } from "../sources";
import { mode, uncover } from "./settings";
import { toScene } from "./space";

/** In pixels, from the view's top left corner. */
export type Pixel = [number, number];

const FIELD_OF_VIEW = 40;
/** Beyond the edge of any level. */
const FAR = 1 << 20;
/** The least that is shown around a spot, in the level's units. */
const NEIGHBOURHOOD = 1400;

export const size = signal<Pixel>([1, 1]);

/** `span` is how much of the level fits between the top of the view and its bottom. */
export const pose = signal({ target: new Vector3(), span: 1000, yaw: 0.5, pitch: 0.9 });

export const camera = computed(() => {
  const { target, span, yaw, pitch } = pose.value;
  const aspect = size.value[0] / size.value[1];
  const distance = span / 2 / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
  const [halfWidth, halfHeight] = [(span * aspect) / 2, span / 2];
  let made;
  if (mode.value === "Plan") {
    made = new OrthographicCamera(-halfWidth, halfWidth, halfHeight, -halfHeight, 0, 2 * FAR);
    made.position.copy(target).setY(FAR);
    made.rotateX(-Math.PI / 2);
  } else {
    made = new PerspectiveCamera(FIELD_OF_VIEW, aspect, distance / 20, FAR);
    made.position.setFromSphericalCoords(distance, Math.PI / 2 - pitch, yaw).add(target);
    made.lookAt(target);
  }
  made.updateMatrixWorld();
  return made;
});

/** `undefined` if the point is behind the camera. */
export function project(point: Point): Pixel | undefined {
  const [{ x, y, z }, [width, height]] = [toScene(point).project(camera.value), size.value];
  return Math.abs(z) > 1 ? undefined : [((x + 1) / 2) * width, ((1 - y) / 2) * height];
}

export function rayThrough([x, y]: Pixel): Raycaster {
  const [raycaster, [width, height]] = [new Raycaster(), size.value];
  raycaster.setFromCamera(new Vector2((x / width) * 2 - 1, 1 - (y / height) * 2), camera.value);
  return raycaster;
}

export function lookAt(points: Point[]): void {
  if (points.length === 0) return;
  const bounds = new Box3().setFromPoints(points.map(toScene));
  const { x, y, z } = bounds.getSize(new Vector3());
  const aspect = size.peek()[0] / size.peek()[1];
  const span =
    mode.peek() === "Plan"
      ? 1.1 * Math.max(x / aspect, z)
      : Math.hypot(x, y, z) / Math.min(aspect, 1);
  pose.value = {
    ...pose.peek(),
    target: bounds.getCenter(new Vector3()),
    span: Math.max(span, NEIGHBOURHOOD),
  };
}

export function showAll(): void {
  lookAt(model.peek()?.frame ?? []);
  uncover();
}

/** Moves the level along with the pointer. */
export function pan([across, down]: Pixel): void {
  const { target, span } = pose.value;
  const step = new Vector3(-across, down, 0).multiplyScalar(span / size.value[1]);
  pose.value = { ...pose.value, target: step.applyQuaternion(camera.value.quaternion).add(target) };
}

export function orbit([across, down]: Pixel): void {
  const { yaw, pitch } = pose.value;
  pose.value = {
    ...pose.value,
    yaw: yaw - across / 150,
    pitch: MathUtils.clamp(pitch + down / 150, -1.5, 1.5),
  };
}

/** The point stays where it is on the screen. */
export function zoom(factor: number, point: Vector3 = pose.value.target): void {
  const span = MathUtils.clamp(pose.value.span * factor, 32, FAR / 4);
  const target = point.clone().lerp(pose.value.target, span / pose.value.span);
  pose.value = { ...pose.value, target, span };
}
