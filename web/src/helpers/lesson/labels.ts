// Finds each label a place of its own, as near as can be to where it is wanted.

import {
  across,
  along,
  between,
  dot,
  EDGES,
  keptInside,
  SCALE,
  type Span,
  type Spot,
} from "./spots";

export interface Label {
  text: string;
  /** A second, lighter line. */
  note?: string | undefined;
  at: Spot;
  /** The direction from `at` in which it is wanted. */
  side: Spot;
  /** It names all that lies that way from `at`, so it must be wholly there, or be left out. */
  namesSide?: boolean;
  /** It is left out rather than moved. */
  isFixed?: boolean;
}

export interface Box {
  centre: Spot;
  half: Spot;
}

export const LABEL_FONT = "600 14px system-ui, sans-serif";

/** In the picture's own units. */
export const LINE_HEIGHT = 17;

// These are in the world's units.
const PADDING = 0.1;
const GAP = 0.4;
const STEP = 0.25;
/** How much farther a label will go to be clear of a line. */
const DETOUR = 2;

const ruler = document.createElement("canvas").getContext("2d");
if (ruler) ruler.font = LABEL_FONT;

/** Earlier labels choose first. None covers another or an obstacle, and they avoid the lines. */
export function placeLabels(labels: Label[], obstacles: Box[], lines: Span[]): Map<Label, Box> {
  const places = new Map<Label, Box>();
  for (const label of labels) {
    const box = bestPlace(label, [...obstacles, ...places.values()], lines);
    if (box) places.set(label, box);
  }
  return places;
}

function bestPlace(label: Label, taken: Box[], lines: Span[]): Box | undefined {
  const half = halfSize(label);
  const reach = (axis: "x" | "z"): number =>
    label.side[axis] * GAP + Math.max(-1, Math.min(1, label.side[axis] * 2)) * half[axis];
  const wanted = along(label.at, { x: reach("x"), z: reach("z") }, 1);
  let best: Box | undefined;
  let leastCost = Infinity;
  for (const centre of label.isFixed ? [wanted] : [wanted, ...EVERYWHERE]) {
    const box = { centre, half };
    const farness = distance(centre, wanted) / 3 + distance(nearestIn(box, label.at), label.at);
    if (farness >= leastCost || !isAllowed(label, box, taken)) continue;
    const cost = farness + DETOUR * lines.filter((line) => crosses(line, box)).length;
    if (cost < leastCost) [best, leastCost] = [box, cost];
  }
  return best;
}

const EVERYWHERE: Spot[] = [];
for (let x = EDGES.left; x < EDGES.right; x += STEP) {
  for (let z = EDGES.bottom; z < EDGES.top; z += STEP) EVERYWHERE.push({ x, z });
}

function halfSize({ text, note }: Label): Spot {
  const rows = note === undefined ? [text] : [text, note];
  const width = Math.max(...rows.map((row) => ruler?.measureText(row).width ?? 0));
  const height = rows.length * LINE_HEIGHT;
  return { x: width / SCALE / 2 + PADDING, z: height / SCALE / 2 + PADDING };
}

function isAllowed({ at, side, namesSide }: Label, box: Box, taken: Box[]): boolean {
  const { centre, half } = box;
  if (keptInside(centre, half.x).x !== centre.x) return false;
  if (keptInside(centre, half.z).z !== centre.z) return false;
  if (namesSide && dot(between(at, centre), side) < extentAlong(box, side)) return false;
  return !taken.some((other) => overlap(box, other));
}

function overlap(one: Box, other: Box): boolean {
  const { x, z } = between(one.centre, other.centre);
  return Math.abs(x) < one.half.x + other.half.x && Math.abs(z) < one.half.z + other.half.z;
}

/** It does if it meets both the box around the line and the endless line. */
function crosses({ from, to }: Span, box: Box): boolean {
  const way = between(from, to);
  const half = { x: Math.abs(way.x) / 2, z: Math.abs(way.z) / 2 };
  const normal = across(way);
  return (
    overlap(box, { centre: along(from, way, 0.5), half }) &&
    Math.abs(dot(between(from, box.centre), normal)) < extentAlong(box, normal)
  );
}

function extentAlong({ half }: Box, { x, z }: Spot): number {
  return half.x * Math.abs(x) + half.z * Math.abs(z);
}

function distance(from: Spot, to: Spot): number {
  const way = between(from, to);
  return Math.sqrt(dot(way, way));
}

function nearestIn({ centre, half }: Box, spot: Spot): Spot {
  const nearest = (axis: "x" | "z"): number =>
    Math.min(Math.max(spot[axis], centre[axis] - half[axis]), centre[axis] + half[axis]);
  return { x: nearest("x"), z: nearest("z") };
}

/** The line that ties a label to its subject, if it had to go far from it. */
export function leader({ at, namesSide }: Label, box: Box): Span | undefined {
  const to = nearestIn(box, at);
  return !namesSide && distance(at, to) > 2 * GAP ? { from: at, to } : undefined;
}
