// The plan: floors from above, and walls as lines. It is painted from the bottom up, and needs no WebGL.

import { computed, effect } from "@preact/signals";
import type { Point, Surface } from "../../../generated/uplane";
import { model } from "../sources";
import { pose, size } from "./camera";
import { colourOf, tints } from "./colours";
import { cut, isDark, meshes, surfaces } from "./settings";
import { surfacesOf } from "./triangles";

/** A surface whose normal has a smaller Z than this is upright. */
const UPRIGHT = 0.05;
/** A lower wall is only a step. */
const STEP = 33;
/** How many heights of terrain and meshes are told apart within the frame, and how many slopes. */
const LAYERS = 64;
const SHADES_PER_UNIT = 3;

interface Stroke {
  path: Path2D;
  /** A wall has none. */
  fill: string | undefined;
  low: number;
  order: number;
}

/** All the faces are made to go round the same way, so that those which overlap are filled once. */
function pathOf(faces: Point[][]): Path2D {
  const path = new Path2D();
  for (const corners of faces) {
    const turn = corners.reduce((sum, [x, y], index) => {
      const [lastX = 0, lastY = 0] = corners.at(index - 1) ?? [];
      return sum + lastX * y - x * lastY;
    }, 0);
    const ordered = turn < 0 ? corners.toReversed() : corners;
    // Going on to the first corner again closes it, and is much quicker than `closePath`.
    [...ordered, ...ordered.slice(0, 1)].forEach(([x, y], index) =>
      index === 0 ? path.moveTo(x, y) : path.lineTo(x, y),
    );
  }
  return path;
}

const strokes = computed<Stroke[]>(() => {
  const all = surfaces.value.flatMap((surface) => {
    const heights = surface.corners.map(([, , z]) => z);
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    const isWall = Math.abs(surface.normal[2]) < UPRIGHT;
    if (surface.normal[2] <= -UPRIGHT || (isWall && high - low < STEP)) return [];
    const fill = isWall ? undefined : colourOf(surface, (low + high) / 2).getStyle();
    // A wall is drawn over the floor at its top, of which it is the edge.
    return [
      { path: pathOf([surface.corners]), fill, low, order: isWall ? high + 1 : (low + high) / 2 },
    ];
  });
  return [...all, ...meshStrokes()].sort((a, b) => a.order - b.order);
});

/** Triangles of one height and one shade are painted together. */
function meshStrokes(): Stroke[] {
  const layers = new Map<number, { faces: Point[][]; first: Surface; height: number }>();
  const [[, , bottom], [, , top]] = model.value?.frame ?? [
    [0, 0, 0],
    [0, 0, 0],
  ];
  const thickness = Math.max(STEP, (top - bottom) / LAYERS);
  for (const surface of surfacesOf(meshes.value)) {
    const {
      corners,
      normal: [x, y, z],
      kind,
    } = surface;
    if (z < UPRIGHT) continue;
    const layer = Math.round(corners.reduce((sum, corner) => sum + corner[2], 0) / 3 / thickness);
    const shade = Math.round((x + y / 2 + 2) * SHADES_PER_UNIT) * 2 + Number(kind === "floor");
    const key = layer * 100 + shade;
    const group = layers.get(key) ?? { faces: [], first: surface, height: layer * thickness };
    layers.set(key, group);
    group.faces.push(corners);
  }
  return [...layers.values()].map(({ faces, first, height }) => ({
    path: pathOf(faces),
    fill: colourOf({ ...first, owner: "" }, height).getStyle(),
    low: height - thickness / 2,
    order: height,
  }));
}

const tintPaths = computed(() =>
  tints.value.map((tint) => ({ ...tint, path: pathOf(tint.faces) })),
);

/** Draws on the canvas whenever anything changes, until the result is called. */
export function paintPlan(canvas: HTMLCanvasElement): () => void {
  const context = canvas.getContext("2d");
  return effect(() => {
    const [{ target, span }, [width, height], top] = [pose.value, size.value, cut.value];
    const [level, overlays, ink] = [
      strokes.value,
      tintPaths.value,
      isDark.value ? "#0b0e11" : "#39424c",
    ];
    const frame = requestAnimationFrame(() => {
      if (!context) return;
      [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
      const scale = canvas.height / span;
      context.setTransform(
        scale,
        0,
        0,
        scale,
        canvas.width / 2 - target.x * scale,
        canvas.height / 2 - target.z * scale,
      );
      [context.lineWidth, context.lineJoin] = [1 / scale, "bevel"];
      for (const { path, fill } of level.filter(({ low }) => low <= top)) {
        // A floor's own outline covers the seam between it and the next.
        context.fillStyle = context.strokeStyle = fill ?? ink;
        if (fill) context.fill(path);
        context.stroke(path);
      }
      for (const { path, colour, opacity } of overlays) {
        [context.fillStyle, context.globalAlpha] = [colour, opacity * 1.3];
        context.fill(path);
      }
    });
    return () => cancelAnimationFrame(frame);
  });
}
