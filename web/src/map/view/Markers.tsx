import { computed } from "@preact/signals";
import type { JSX } from "preact";
import type { Landmark } from "../../../generated/uplane";
import { picked, pickLandmark } from "../picked";
import { model } from "../sources";
import { type Pixel, project } from "./camera";
import { isCovered } from "./covering";
import { cut, surfaces } from "./settings";

/** Each kind that is marked, with its outline. The first get their labels first. */
const SYMBOLS: Partial<Record<Landmark["kind"], string>> = {
  flag: "M-1,4V-14L11,-9L1,-5V4Z",
  objective: "M0,-8L7,5H-7Z",
  place: "M0,-4L4,3H-4Z",
  zone: "M-3,-3H3V3H-3Z",
  weapon: "M0,-6L6,0L0,6L-6,0Z",
  start: "M-3.5,0a3.5,3.5 0 1 0 7,0a3.5,3.5 0 1 0 -7,0",
  path: "M-1.5,-1.5h3v3h-3Z",
  unread: "M-2,-2h4v4h-4Z",
};
const TEAMS = ["red", "blue", "green", "gold"];
const LETTER_WIDTH = 6.5;
const LINE_HEIGHT = 14;

function labelOf({ kind, name, label, detail }: Landmark): string {
  if (kind === "start" || kind === "path" || kind === "unread") return "";
  return kind === "zone" && /^\d+$/.test(name) ? detail : (label ?? name);
}

const marked = computed(() => {
  const zones = new Set(surfaces.value.map(({ zone }) => zone));
  const isMarked = ({ kind, name }: Landmark): boolean => {
    // That leaves out the sky box.
    if (kind === "zone") return zones.has(name);
    // Where the ground was not read, only the bots' paths show it.
    return kind !== "path" || model.value?.lack !== undefined;
  };
  const landmarks = model.value?.landmarks.filter(isMarked);
  return Object.keys(SYMBOLS).flatMap(
    (kind) => landmarks?.filter((own) => own.kind === kind) ?? [],
  );
});

export function Markers(): JSX.Element {
  const taken: { left: number; right: number; y: number }[] = [];
  const claimsRoom = ([left, y]: Pixel, label: string): boolean => {
    const right = left + 12 + label.length * LETTER_WIDTH;
    const isFree = taken.every(
      (other) => other.right < left || right < other.left || Math.abs(other.y - y) > LINE_HEIGHT,
    );
    if (isFree) taken.push({ left, right, y });
    return isFree;
  };
  const markers = marked.value.map((landmark, index) => {
    const pixel = landmark.location[2] <= cut.value ? project(landmark.location) : undefined;
    if (!pixel) return null;
    const { kind, name, team } = landmark;
    const label = labelOf(landmark);
    // The middle of a zone or a place need not be anywhere that can be seen.
    const isBehind = kind !== "zone" && kind !== "place" && isCovered(landmark.location, pixel);
    const pick = (event: PointerEvent): void => {
      if (event.button !== 0) return;
      event.stopPropagation();
      pickLandmark(landmark);
    };
    return (
      <g
        key={index}
        class={`marker ${kind} ${TEAMS[team ?? (kind === "flag" ? 0 : -1)] ?? ""} ${isBehind ? "covered" : ""}`}
        transform={`translate(${pixel.join()})`}
      >
        <path d={SYMBOLS[kind]} onPointerDown={pick}>
          <title>{isBehind ? `${name}, under or behind what is shown` : name}</title>
        </path>
        {label !== "" && claimsRoom(pixel, label) && (
          <text x={10} y={4}>
            {label}
          </text>
        )}
      </g>
    );
  });
  const spot = picked.value && project(picked.value.point);
  return (
    <g>
      {markers.toReversed()}
      {spot && <circle class="spot" cx={spot[0]} cy={spot[1]} r={9} />}
    </g>
  );
}

export function Legend(): JSX.Element {
  const kinds = Object.entries(SYMBOLS).filter(([kind]) =>
    marked.value.some((own) => own.kind === kind),
  );
  return (
    <span class="legend">
      {kinds.map(([kind, outline]) => (
        <span key={kind}>
          <svg
            class={`marker ${kind}`}
            viewBox={kind === "flag" ? "-4 -15 20 20" : "-8 -8 16 16"}
            aria-hidden="true"
          >
            <path d={outline} />
          </svg>
          {kind === "unread" ? "mesh not shown" : kind}
        </span>
      ))}
      <span>faint: covered</span>
    </span>
  );
}
