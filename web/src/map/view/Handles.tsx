// The selected box and the probe, each with its handles.

import type { JSX } from "preact";
import { Plane, Vector3 } from "three";
import type { Cuboid, Point } from "../../../generated/uplane";
import { placeProbe, probeCenter, probeExtent } from "../probe";
import { movedBox, reshape, selectedBox } from "../regions/changes";
import { isInView, regionNamed } from "../regions/listing";
import { type Pixel, project, rayThrough } from "./camera";
import { drag, pixelOf } from "./drag";
import { surfaceAt } from "./picking";
import { offset, toLevel } from "./space";

/** Handles move in steps of this many units. */
const GRID = 8;
/** How far a handle's axis must reach on the screen for each unit, or it points at the eye. */
const MIN_PIXELS_PER_UNIT = 1e-4;
const AXES = [0, 1, 2] as const;
type Axis = (typeof AXES)[number];

function directionOf({ yaw }: Cuboid, axis: Axis): Point {
  const [cos, sin] = [Math.cos((yaw * Math.PI) / 32768), Math.sin((yaw * Math.PI) / 32768)];
  return (
    [
      [cos, sin, 0],
      [-sin, cos, 0],
      [0, 0, 1],
    ] satisfies [Point, Point, Point]
  )[axis];
}

/** Each of `sides` is -1 for one face, 1 for the other, and 0 for the middle. */
function pointOn(cuboid: Cuboid, sides: Point): Point {
  return AXES.reduce(
    (point, axis) =>
      offset(point, directionOf(cuboid, axis), (sides[axis] * cuboid.size[axis]) / 2),
    cuboid.center,
  );
}

function snapped(distance: number): number {
  return Math.round(distance / GRID) * GRID;
}

function Wireframe({ cuboid }: { cuboid: Cuboid }): JSX.Element {
  const corners = [-1, 1].flatMap((x) =>
    [-1, 1].flatMap((y) => [-1, 1].map((z): Point => [x, y, z])),
  );
  const edges = corners.flatMap((sides) =>
    AXES.filter((axis) => sides[axis] < 0).map((axis) => {
      const [from, to] = [sides, sides.with(axis, 1) as Point].map((end) =>
        project(pointOn(cuboid, end)),
      );
      return from && to ? `M${from.join()}L${to.join()}` : "";
    }),
  );
  return <path class="wire" d={edges.join("")} />;
}

export function BoxHandles(): JSX.Element | null {
  if (!selectedBox.value || !isInView(selectedBox.value.entry)) return null;
  const { entry, cuboid } = selectedBox.value;

  const follow = (event: PointerEvent, shapeAt: (pixel: Pixel) => Cuboid): void => {
    let shape = cuboid;
    drag(event, {
      move: (pixel) =>
        (movedBox.value = { number: entry.number, cuboid: (shape = shapeAt(pixel)) }),
      end: (hasMoved) => void (hasMoved && reshape(entry, () => shape)),
    });
  };

  const slide = (event: PointerEvent): void => {
    const level = new Plane(new Vector3(0, 1, 0), -cuboid.center[2]);
    follow(event, (pixel) => {
      const under = rayThrough(pixel).ray.intersectPlane(level, new Vector3());
      const [[x, y], [fromX, fromY, z]] = [under ? toLevel(under) : cuboid.center, cuboid.center];
      return { ...cuboid, center: [fromX + snapped(x - fromX), fromY + snapped(y - fromY), z] };
    });
  };

  const faceHandle = (axis: Axis, side: number): JSX.Element | null => {
    const [middle, direction] = [
      pointOn(cuboid, [0, 0, 0].with(axis, side) as Point),
      directionOf(cuboid, axis),
    ];
    const [at, further] = [project(middle), project(offset(middle, direction, side))];
    if (!at || !further) return null;
    const [across, down] = [further[0] - at[0], further[1] - at[1]];
    if (Math.hypot(across, down) < MIN_PIXELS_PER_UNIT) return null;
    const stretch = (event: PointerEvent): void => {
      const start = pixelOf(event);
      follow(event, ([x, y]) => {
        const pulled =
          ((x - start[0]) * across + (y - start[1]) * down) / (across ** 2 + down ** 2);
        const growth = Math.max(snapped(pulled), GRID - cuboid.size[axis]);
        const size = cuboid.size.with(axis, cuboid.size[axis] + growth) as Point;
        return { ...cuboid, size, center: offset(cuboid.center, direction, (side * growth) / 2) };
      });
    };
    const name = `${side < 0 ? "-" : "+"}${"XYZ".charAt(axis)}`;
    return (
      <rect
        key={name}
        class="handle"
        x={at[0] - 4}
        y={at[1] - 4}
        width={8}
        height={8}
        onPointerDown={stretch}
      >
        <title>Drag the {name} face</title>
      </rect>
    );
  };

  const center = project(cuboid.center);
  return (
    <g style={{ color: regionNamed(entry.name)?.colour }}>
      <Wireframe cuboid={cuboid} />
      {AXES.flatMap((axis) => [-1, 1].map((side) => faceHandle(axis, side)))}
      {center && (
        <circle class="handle" cx={center[0]} cy={center[1]} r={6} onPointerDown={slide}>
          <title>Drag the box</title>
        </circle>
      )}
    </g>
  );
}

export function ProbeHandle(): JSX.Element | null {
  const center = probeCenter.value;
  const pixel = center && project(center);
  if (!center || !pixel) return null;
  const walk = (to: Pixel): void => {
    const hit = surfaceAt(to);
    if (hit) placeProbe(hit.point, hit.surface);
  };
  return (
    <g class="probe">
      <Wireframe
        cuboid={{ center, size: probeExtent.value.map((half) => 2 * half) as Point, yaw: 0 }}
      />
      <circle
        class="handle"
        cx={pixel[0]}
        cy={pixel[1]}
        r={6}
        onPointerDown={(event) => drag(event, { move: walk })}
      >
        <title>Drag the probe</title>
      </circle>
    </g>
  );
}
