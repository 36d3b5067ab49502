import type { JSX } from "preact";
import type { LessonScene } from "../../../generated/uplane";
import { Handle } from "./Handle";
import { face, type Movable, move, scene, turn } from "./scene";
import { across, along, between, keptInside, type Spot } from "./spots";

const MOVE_ICON = "M-5 0 h10 M0 -5 v10";
const TURN_ICON = "M4 2 a4.5 4.5 0 1 1 -0.5 -5 m0.5 -3 v3.5 h-3.5";

/** How far the handle that turns the plane is from the one that moves it. */
const LEVER = 3;
const KEY_STEP = 0.5;

function leverEnd({ pivot, facing }: LessonScene): Spot {
  return keptInside(along(pivot, across(facing), LEVER), 0.5);
}

export function handleSpots(shown: LessonScene): Spot[] {
  return [shown.pivot, leverEnd(shown), shown.point, shown.rayStart, shown.rayEnd];
}

export function Handles({ shown }: { shown: LessonScene }): JSX.Element {
  const mover = (what: Movable, label: string, icon?: string): JSX.Element => (
    <Handle
      label={label}
      at={shown[what]}
      icon={icon}
      onDrag={(to) => move(what, to)}
      onArrow={(direction) => move(what, along(scene.value[what], direction, KEY_STEP))}
    />
  );
  const pullLever = (to: Spot): void => face(across(between(to, scene.value.pivot)));
  return (
    <>
      <g class="plane">
        {mover("pivot", "Move the plane", MOVE_ICON)}
        <Handle
          label="Turn the plane"
          at={leverEnd(shown)}
          icon={TURN_ICON}
          onDrag={pullLever}
          onArrow={({ x, z }) => turn(-x - z)}
        />
      </g>
      <g class="point">{mover("point", "Move the point")}</g>
      <g class="ray">
        {mover("rayStart", "Move the start of the ray")}
        {mover("rayEnd", "Aim the ray")}
      </g>
    </>
  );
}
