// Marks in the picture, placed in the world's units.

import type { JSX } from "preact";
import { type Box, type Label, LABEL_FONT, leader, LINE_HEIGHT } from "./labels";
import type { Shape } from "./marks";
import { between, degreesOf, drawn, SCALE, type Span } from "./spots";

export function Line({ from, to, class: name }: Span & { class?: string }): JSX.Element {
  const [start, end] = [drawn(from), drawn(to)];
  return <line class={name} x1={start.x} y1={start.y} x2={end.x} y2={end.y} />;
}

function Arrow({ from, to }: Span): JSX.Element {
  const way = between(from, to);
  const { x, y } = drawn(to);
  const hasRoomForHead = Math.hypot(way.x, way.z) * SCALE > 8;
  return (
    <>
      <Line from={from} to={to} />
      {hasRoomForHead && (
        <path
          class="head"
          d="M1 0 l-10 -4.5 v9 z"
          transform={`translate(${x} ${y}) rotate(${-degreesOf(way)})`}
        />
      )}
    </>
  );
}

export function Drawn({ shape }: { shape: Shape }): JSX.Element {
  if (shape.kind === "arrow") return <Arrow {...shape} />;
  if ("from" in shape) return <Line class={shape.kind} from={shape.from} to={shape.to} />;
  const { x, y } = drawn(shape.at);
  if (shape.kind !== "cross") return <circle class={shape.kind} cx={x} cy={y} r={4} />;
  return <path class="cross" d={`M${x - 5} ${y - 5} l10 10 m0 -10 l-10 10`} />;
}

/** A label for which there was no room has no box. */
export function Written({ label, box }: { label: Label; box: Box | undefined }): JSX.Element {
  if (!box) return <></>;
  const { x, y } = drawn(box.centre);
  const tie = leader(label, box);
  const shift = label.note === undefined ? 0 : LINE_HEIGHT / 2;
  return (
    <g style={{ font: LABEL_FONT }}>
      {tie && <Line class="leader" {...tie} />}
      <g class="label">
        <text x={x} y={y - shift}>
          {label.text}
        </text>
        {label.note !== undefined && (
          <text class="note" x={x} y={y + shift}>
            {label.note}
          </text>
        )}
      </g>
    </g>
  );
}
