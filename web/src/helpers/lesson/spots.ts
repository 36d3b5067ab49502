// Where things go in the picture. What they mean is for the library to say.

import type { LessonSpot as Spot } from "../../../generated/uplane";

export type { Spot };

export interface Span {
  from: Spot;
  to: Spot;
}

export const ORIGIN: Spot = { x: 0, z: 0 };

/** The part of the world that the picture shows. */
export const EDGES = { left: -7, right: 15, bottom: -7, top: 15 };

/** The picture's own units in one of the world's. */
export const SCALE = 26;

/** Enough to leave the picture from anywhere in it. */
export const FAR = 100;

export function along(from: Spot, direction: Spot, times: number): Spot {
  return { x: from.x + direction.x * times, z: from.z + direction.z * times };
}

export function between(from: Spot, to: Spot): Spot {
  return along(to, from, -1);
}

export function halfway(from: Spot, to: Spot): Spot {
  return along(from, between(from, to), 0.5);
}

export function opposite(direction: Spot): Spot {
  return between(direction, ORIGIN);
}

export function dot(one: Spot, other: Spot): number {
  return one.x * other.x + one.z * other.z;
}

/** A quarter turn, against the clock. */
export function across({ x, z }: Spot): Spot {
  return { x: -z, z: x };
}

export function degreesOf({ x, z }: Spot): number {
  return (Math.atan2(z, x) * 180) / Math.PI;
}

export function directionAt(degrees: number): Spot {
  const angle = (degrees * Math.PI) / 180;
  return { x: Math.cos(angle), z: Math.sin(angle) };
}

/** The nearest place that is at least `margin` inside the picture. */
export function keptInside({ x, z }: Spot, margin: number): Spot {
  return {
    x: Math.min(Math.max(x, EDGES.left + margin), EDGES.right - margin),
    z: Math.min(Math.max(z, EDGES.bottom + margin), EDGES.top - margin),
  };
}

export function isInside({ x, z }: Spot): boolean {
  return x >= EDGES.left && x <= EDGES.right && z >= EDGES.bottom && z <= EDGES.top;
}

/** Where the way from a place inside the picture to another leaves it, or ends. */
export function lastInside(from: Spot, to: Spot): Spot {
  const edge = keptInside(to, 0);
  const share = (axis: "x" | "z"): number =>
    edge[axis] === to[axis] ? 1 : (edge[axis] - from[axis]) / (to[axis] - from[axis]);
  return along(from, between(from, to), Math.min(share("x"), share("z")));
}

export function drawn({ x, z }: Spot): { x: number; y: number } {
  return { x: x * SCALE, y: -z * SCALE };
}

/** Only zero is shown as zero, so a number keeps the sign that it has in the calls. */
export function brief(number: number, decimals = 2): string {
  const isTiny = Math.abs(number) < 10 ** -decimals;
  const digits = isTiny ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: decimals };
  return (number + 0).toLocaleString("en-US", { ...digits, useGrouping: false });
}
