import type { JSX } from "preact";
import type { LessonScene } from "../../../generated/uplane";
import { HANDLE_RADIUS } from "./Handle";
import { Handles, handleSpots } from "./Handles";
import { type Box, type Label, placeLabels } from "./labels";
import { marksOf } from "./marks";
import type { Worked } from "./scene";
import { Drawn, Line, Written } from "./shapes";
import { across, along, drawn, EDGES, FAR, ORIGIN, SCALE, type Spot } from "./spots";

const { left, right, bottom, top } = EDGES;
const CORNER = drawn({ x: left, z: top });
const FRAME = { ...CORNER, width: (right - left) * SCALE, height: (top - bottom) * SCALE };

const GRID_LABELS: Label[] = [
  { text: "origin", at: ORIGIN, side: { x: -0.5, z: -0.5 } },
  { text: "X", at: { x: right - 0.5, z: 0 }, side: { x: 0, z: 0.5 } },
  { text: "Z", at: { x: 0, z: top - 0.5 }, side: { x: 0.5, z: 0 } },
  ...[-5, 5, 10].flatMap((number) => [
    { text: String(number), at: { x: number, z: 0 }, side: { x: 0, z: -0.4 }, isFixed: true },
    { text: String(number), at: { x: 0, z: number }, side: { x: -0.4, z: 0 }, isFixed: true },
  ]),
];

function square(centre: Spot, radius: number): Box {
  return { centre, half: { x: radius / SCALE, z: radius / SCALE } };
}

export function Picture({ lesson }: { lesson: Worked }): JSX.Element {
  const marks = marksOf(lesson);
  const allShapes = marks.flatMap(({ shapes }) => shapes);
  const places = placeLabels(
    [...marks.flatMap(({ labels }) => labels), ...GRID_LABELS],
    [
      ...handleSpots(lesson.scene).map((spot) => square(spot, HANDLE_RADIUS)),
      ...allShapes.filter((shape) => "at" in shape).map(({ at }) => square(at, 4)),
      square(ORIGIN, 4),
    ],
    allShapes.filter((shape) => "from" in shape),
  );
  return (
    <svg
      viewBox={`${FRAME.x} ${FRAME.y} ${FRAME.width} ${FRAME.height}`}
      role="group"
      aria-label="A plane, a point and a ray, seen from the side"
    >
      <clipPath id="lesson-frame">
        <rect {...FRAME} />
      </clipPath>
      <g clip-path="url(#lesson-frame)">
        <Grid />
        {lesson.scene.normalLength > 0 && <BackShade {...lesson.scene} />}
        {marks.map(({ tone, shapes }, index) => (
          <g key={index} class={tone}>
            {shapes.map((shape, index) => (
              <Drawn key={index} shape={shape} />
            ))}
          </g>
        ))}
      </g>
      {[...marks, { tone: "grid", labels: GRID_LABELS }].map(({ tone, labels }, index) => (
        <g key={index} class={tone}>
          {labels.map((label, index) => (
            <Written key={index} label={label} box={places.get(label)} />
          ))}
        </g>
      ))}
      <Handles shown={lesson.scene} />
    </svg>
  );
}

function BackShade({ pivot, facing }: LessonScene): JSX.Element {
  const [start, end] = [along(pivot, across(facing), -FAR), along(pivot, across(facing), FAR)];
  const corners = [start, end, along(end, facing, -FAR), along(start, facing, -FAR)].map(drawn);
  return <polygon class="plane" points={corners.map(({ x, y }) => `${x},${y}`).join(" ")} />;
}

function wholeNumbers(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function Grid(): JSX.Element {
  const [columns, rows] = [wholeNumbers(left, right), wholeNumbers(bottom, top)];
  const kind = (number: number): string => (number === 0 ? "axis" : "rule");
  return (
    <g class="grid">
      {columns.map((x) => (
        <Line key={x} class={kind(x)} from={{ x, z: bottom }} to={{ x, z: top }} />
      ))}
      {rows.map((z) => (
        <Line key={z} class={kind(z)} from={{ x: left, z }} to={{ x: right, z }} />
      ))}
      <Drawn shape={{ kind: "dot", at: ORIGIN }} />
    </g>
  );
}
