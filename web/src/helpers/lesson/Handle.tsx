import type { JSX } from "preact";
import { brief, drawn, SCALE, type Spot } from "./spots";

const ARROWS: Record<string, Spot> = {
  ArrowLeft: { x: -1, z: 0 },
  ArrowRight: { x: 1, z: 0 },
  ArrowUp: { x: 0, z: 1 },
  ArrowDown: { x: 0, z: -1 },
};

/** In the picture's own units. */
export const HANDLE_RADIUS = 15;

interface Props {
  label: string;
  at: Spot;
  /** A path to draw on it. */
  icon?: string;
  onDrag: (to: Spot) => void;
  onArrow: (direction: Spot) => void;
}

/** Something in the picture that the mouse, a finger and the arrow keys can move. */
export function Handle({ label, at, icon, onDrag, onArrow }: Props): JSX.Element {
  const drag = (handle: SVGGElement, { pointerId, clientX, clientY }: PointerEvent): void => {
    const toScreen = handle.ownerSVGElement?.getScreenCTM();
    if (!toScreen || !handle.hasPointerCapture(pointerId)) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
    onDrag({ x: x / SCALE, z: -y / SCALE });
  };
  const press = (event: KeyboardEvent): void => {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    onArrow(direction);
  };
  const { x, y } = drawn(at);
  return (
    <g
      class="handle"
      transform={`translate(${x} ${y})`}
      tabindex={0}
      role="application"
      aria-roledescription="handle for the arrow keys"
      aria-label={`${label}, at X ${brief(at.x)} and Z ${brief(at.z)}`}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) => drag(event.currentTarget, event)}
      onKeyDown={press}
    >
      <title>{label}</title>
      <circle class="reach" r={HANDLE_RADIUS} />
      <circle class="knob" r={icon === undefined ? 6.5 : 9} />
      {icon !== undefined && <path d={icon} />}
    </g>
  );
}
