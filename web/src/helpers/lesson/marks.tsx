// What the picture says about the plane, the point and the ray.

import type { JSX } from "preact";
import type { LessonImages } from "../../../generated/uplane";
import type { Worked } from "./scene";
import { Arrow, Cross, Dot, Label, Line } from "./shapes";
import {
  across,
  along,
  between,
  brief,
  degreesOf,
  directionAt,
  drawn,
  FAR,
  halfway,
  isInside,
  lastInside,
  ORIGIN,
  type Spot,
} from "./spots";

function opposite(direction: Spot): Spot {
  return between(direction, ORIGIN);
}

export function PlaneMarks({ scene, foot, w, fromOrigin }: Worked): JSX.Element {
  const { pivot, facing, normalLength } = scene;
  const tangent = across(facing);
  const [start, end] = [along(pivot, tangent, -FAR), along(pivot, tangent, FAR)];
  if (normalLength === 0) {
    return (
      <g class="wrong">
        <Line class="dashed" from={start} to={end} />
        <Label at={pivot} side={facing} text="no normal, so no plane" />
      </g>
    );
  }
  const back = [start, end, along(end, facing, -FAR), along(start, facing, -FAR)].map(drawn);
  const tip = along(pivot, facing, normalLength);
  const signpost = along(pivot, tangent, isInside(along(pivot, tangent, -12)) ? -10.5 : 8);
  const isUnit = normalLength === 1;
  return (
    <>
      <g class="plane">
        <polygon points={back.map(({ x, y }) => `${x},${y}`).join(" ")} />
        <Line class="thick" from={start} to={end} />
        <Label at={signpost} side={facing} text="front (+)" />
        <Label at={signpost} side={opposite(facing)} text="back (−)" />
      </g>
      <g class={isUnit ? "plane" : "wrong"}>
        <Arrow from={pivot} to={tip} />
        <Label at={tip} side={facing} text={`normal, ${brief(normalLength)} long`} />
      </g>
      <g class="offset">
        <Line from={ORIGIN} to={foot} />
        <Dot at={foot} />
      </g>
      <g class={isUnit ? "offset" : "wrong"}>
        <Label
          at={halfway(ORIGIN, foot)}
          side={tangent}
          text={measure("W", w, isUnit ? w : Math.sign(w) * fromOrigin)}
        />
      </g>
    </>
  );
}

function measure(name: string, actual: number, right: number): string {
  const text = `${name} = ${brief(actual)}`;
  return actual === right ? text : `${text}, not ${brief(right)}`;
}

export function PointMarks({
  scene,
  actual,
  right,
  distance,
  trueDistance,
  isOnPlane,
}: Worked): JSX.Element {
  const { point, facing, normalLength } = scene;
  const tangent = across(facing);
  const outward = trueDistance < 0 ? opposite(facing) : facing;
  const name = <Label at={point} side={outward} text="point" />;
  if (normalLength === 0) return <g class="point">{name}</g>;
  // A point on the plane is its own image, however long the normal is.
  const isApart = !isOnPlane;
  const isWrong = normalLength !== 1 && isApart;
  return (
    <>
      {isWrong && (
        <g class="wrong">
          <Line class="dashed" from={point} to={actual.mirrored} />
          <Strays point={point} measures={actual} />
        </g>
      )}
      <g class="point">
        {name}
        <Line from={point} to={right.projected} />
        <Line class="dashed" from={right.projected} to={right.mirrored} />
        <Dot at={right.projected} class={isWrong ? "hollow" : "solid"} />
        <Dot at={right.mirrored} class={isWrong ? "hollow" : "solid"} />
        {isApart && !isWrong && (
          <>
            <Label at={right.projected} side={between(outward, tangent)} text="projected" />
            <Label at={right.mirrored} side={opposite(outward)} text="mirrored" />
          </>
        )}
      </g>
      <g class={isWrong ? "wrong" : "point"}>
        <Label
          at={halfway(point, right.projected)}
          side={opposite(tangent)}
          text={measure("distance", distance, trueDistance)}
        />
      </g>
    </>
  );
}

/** The images of the point that have landed in the wrong place, which may be outside the picture. */
function Strays({ point, measures }: { point: Spot; measures: LessonImages }): JSX.Element {
  const names = ["projected", "mirrored"] as const;
  const inside = names.filter((name) => isInside(measures[name]));
  const outside = names.filter((name) => !inside.includes(name));
  return (
    <>
      {inside.map((name) => (
        <g key={name}>
          <Cross at={measures[name]} />
          <Label at={measures[name]} side={{ x: -1, z: 0 }} text={`wrongly ${name}`} />
        </g>
      ))}
      {outside.length > 0 && (
        <Label
          at={lastInside(point, measures.mirrored)}
          side={ORIGIN}
          text={`${outside.join(" and ")} out of sight`}
        />
      )}
    </>
  );
}

export function RayMarks({ scene, ray }: Worked): JSX.Element {
  const { rayStart, rayEnd, facing } = scene;
  const dir = between(rayStart, rayEnd);
  const side = across(directionAt(degreesOf(dir)));
  const beyond = dir.x * facing.x + dir.z * facing.z < 0 ? opposite(facing) : facing;
  const hit = ray.kind === "hit" && isInside(ray.place) ? ray : undefined;
  return (
    <g class="ray">
      <Line class="dashed" from={rayStart} to={hit?.place ?? along(rayStart, dir, FAR * 4)} />
      <Arrow from={rayStart} to={rayEnd} gap={7} />
      <Label at={rayStart} side={opposite(side)} text="Start" />
      <Label at={halfway(rayStart, rayEnd)} side={opposite(side)} text="Dir" />
      {hit && <Dot at={hit.place} />}
      {hit && <Label at={hit.place} side={beyond} text={`hit, T = ${brief(hit.t)}`} />}
      {ray.kind !== "hit" && (
        <Label at={rayEnd} side={side} text={ray.kind === "grazing" ? "parallel" : "no hit"} />
      )}
    </g>
  );
}
