// What the picture says about the plane, the point and the ray.

import type { Label } from "./labels";
import type { Worked } from "./scene";
import {
  across,
  along,
  between,
  brief,
  degreesOf,
  directionAt,
  dot,
  FAR,
  halfway,
  isInside,
  lastInside,
  opposite,
  ORIGIN,
  type Span,
  type Spot,
} from "./spots";

export type Shape =
  | (Span & { kind: "line" | "thick" | "dashed" | "arrow" })
  | { kind: "dot" | "ring" | "cross"; at: Spot };

/** Shapes and labels of one colour. */
export interface Marks {
  tone: "plane" | "offset" | "point" | "ray" | "wrong";
  shapes: Shape[];
  labels: Label[];
}

/** Those whose labels most need their place come first. */
export function marksOf(lesson: Worked): Marks[] {
  if (lesson.scene.normalLength === 0) return [noPlane(lesson), ray(lesson), point(lesson)];
  const isMisplaced = lesson.scene.normalLength !== 1 && !lesson.isOnPlane;
  return [
    plane(lesson),
    point(lesson),
    ray(lesson),
    offset(lesson),
    images(lesson, isMisplaced),
    ...(isMisplaced ? [strays(lesson)] : []),
  ];
}

function planeLine({ scene: { pivot, facing } }: Worked): Span {
  return { from: along(pivot, across(facing), -FAR), to: along(pivot, across(facing), FAR) };
}

function noPlane(lesson: Worked): Marks {
  const { pivot, facing } = lesson.scene;
  return {
    tone: "wrong",
    shapes: [{ kind: "dashed", ...planeLine(lesson) }],
    labels: [{ text: "no normal, so no plane", at: pivot, side: facing }],
  };
}

function plane(lesson: Worked): Marks {
  const { pivot, facing, normalLength } = lesson.scene;
  const line = planeLine(lesson);
  const tip = along(pivot, facing, normalLength);
  // The sides are named towards the end of the plane that is farther from its handles.
  const [start, end] = [lastInside(pivot, line.from), lastInside(pivot, line.to)];
  const farEnd = dot(between(pivot, halfway(start, end)), across(facing)) > 0 ? end : start;
  const signpost = along(pivot, between(pivot, farEnd), 0.8);
  return {
    tone: "plane",
    shapes: [
      { kind: "thick", ...line },
      { kind: "arrow", from: pivot, to: tip },
    ],
    labels: [
      { text: "front (+)", at: signpost, side: facing, namesSide: true },
      { text: "back (−)", at: signpost, side: opposite(facing), namesSide: true },
      { text: `normal, ${brief(normalLength)} long`, at: tip, side: facing },
    ],
  };
}

function offset({ scene: { facing, normalLength }, foot, w, fromOrigin }: Worked): Marks {
  const walk = w < 0 ? `-${brief(fromOrigin)}` : brief(fromOrigin);
  const scaling = normalLength === 1 || w === 0 ? "" : ` = ${brief(normalLength)} × ${walk}`;
  const way = `${brief(fromOrigin)} ${w < 0 ? "against" : "along"} the normal`;
  const label = {
    text: `W = ${brief(w)}${scaling}`,
    note: w === 0 ? "through the origin" : way,
    at: halfway(ORIGIN, foot),
    side: across(facing.x < 0 ? opposite(facing) : facing),
  };
  return { tone: "offset", shapes: [{ kind: "arrow", from: ORIGIN, to: foot }], labels: [label] };
}

/** The direction from the plane to the point. */
function outward({ scene, distance }: Worked): Spot {
  return distance < 0 ? opposite(scene.facing) : scene.facing;
}

function point(lesson: Worked): Marks {
  const label = { text: "point", at: lesson.scene.point, side: outward(lesson) };
  return { tone: "point", shapes: [], labels: [label] };
}

function images(lesson: Worked, isMisplaced: boolean): Marks {
  const { scene, distance, trueDistance, isOnPlane } = lesson;
  const { projected, mirrored } = lesson.right;
  const kind = isMisplaced ? "ring" : "dot";
  const measure = {
    text: `distance = ${brief(distance)}`,
    note: isMisplaced
      ? `${brief(scene.normalLength)} × the true ${brief(trueDistance)}`
      : undefined,
    at: halfway(scene.point, projected),
    side: opposite(across(scene.facing)),
  };
  const names = [
    { text: "projected", at: projected, side: between(outward(lesson), across(scene.facing)) },
    { text: "mirrored", at: mirrored, side: opposite(outward(lesson)) },
  ];
  const areNamed = !isOnPlane && !isMisplaced;
  return {
    tone: "point",
    shapes: [
      { kind: "line", from: scene.point, to: projected },
      { kind: "dashed", from: projected, to: mirrored },
      { kind, at: projected },
      { kind, at: mirrored },
    ],
    labels: [measure, ...names.filter(({ at }) => areNamed && isInside(at))],
  };
}

/** The images of the point that have landed in the wrong place, which may be outside the picture. */
function strays({ scene, actual }: Worked): Marks {
  const names = ["projected", "mirrored"] as const;
  const side = across(scene.facing);
  return {
    tone: "wrong",
    shapes: [
      { kind: "dashed", from: scene.point, to: actual.mirrored },
      ...names.map((name): Shape => ({ kind: "cross", at: actual[name] })),
    ],
    labels: names.map((name) => ({
      text: `wrongly ${name}`,
      note: isInside(actual[name]) ? undefined : "outside the picture",
      at: lastInside(scene.point, actual[name]),
      side: name === "projected" ? opposite(side) : side,
    })),
  };
}

function ray({ scene, ray: outcome }: Worked): Marks {
  const { rayStart, rayEnd, facing } = scene;
  const dir = between(rayStart, rayEnd);
  const side = across(directionAt(degreesOf(dir)));
  const hit = outcome.kind === "hit" && isInside(outcome.place) ? outcome : undefined;
  const shapes: Shape[] = [
    { kind: "dashed", from: rayStart, to: hit?.place ?? along(rayStart, dir, FAR * 4) },
    // Its head stops short of the handle at its end.
    { kind: "arrow", from: rayStart, to: along(rayEnd, across(side), 0.27) },
  ];
  const labels: Label[] = [
    { text: "Start", at: rayStart, side: opposite(side) },
    { text: "Dir", at: halfway(rayStart, rayEnd), side: opposite(side) },
  ];
  if (hit) {
    const beyond = dot(dir, facing) < 0 ? opposite(facing) : facing;
    shapes.push({ kind: "dot", at: hit.place });
    labels.push({ text: `hit, T = ${brief(hit.t)}`, at: hit.place, side: beyond });
  } else if (outcome.kind !== "hit") {
    labels.push({ text: outcome.kind === "grazing" ? "parallel" : "no hit", at: rayEnd, side });
  }
  return { tone: "ray", shapes, labels };
}
