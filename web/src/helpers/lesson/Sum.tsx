import type { JSX } from "preact";
import type { Worked } from "./scene";
import { aboutDistance } from "./sentences";
import { brief } from "./spots";

/** Enough for every digit of the normal. */
const NORMAL_DECIMALS = 5;

/** More would show the rounding of a float. */
const SUM_DECIMALS = 4;

function term(number: number, decimals = SUM_DECIMALS): string {
  return number < 0 ? `(${brief(number, decimals)})` : brief(number, decimals);
}

/** What PlaneDistanceToPoint works out, in the colours of the picture. */
export function Sum({ lesson }: { lesson: Worked }): JSX.Element {
  const { scene, normal, dot, w, distance } = lesson;
  const product = (axis: "x" | "z"): JSX.Element => (
    <>
      <b class="plane">{term(normal[axis], NORMAL_DECIMALS)}</b> ×{" "}
      <b class="point">{term(scene.point[axis])}</b>
    </>
  );
  const dotInWords = (
    <>
      <b class="plane">normal</b> dot <b class="point">point</b>
    </>
  );
  return (
    <section class={scene.normalLength === 1 ? "sum" : "sum alarming"} aria-label="The sum">
      <code>
        {dotInWords} = {product("x")} + {product("z")} = {brief(dot, SUM_DECIMALS)}
      </code>
      <code>
        {dotInWords} − <b class="offset">W</b> = {brief(dot, SUM_DECIMALS)} −{" "}
        <b class="offset">{term(w)}</b> = <b>{brief(distance, SUM_DECIMALS)}</b>
      </code>
      <p>{aboutDistance(lesson)}</p>
    </section>
  );
}
