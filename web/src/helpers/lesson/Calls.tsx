import type { JSX } from "preact";
import { CopyButton } from "../../shared/CopyButton";
import type { Worked } from "./scene";

const NEED_UNIT_NORMAL = ["PlaneDistanceToPoint", "PlaneProjectPoint", "PlaneMirrorPoint"];

/** With a unit normal there is nothing to tell. */
function Verdict({ helper, lesson }: { helper: string; lesson: Worked }): JSX.Element {
  const { normalLength } = lesson.scene;
  if (normalLength === 1) return <></>;
  if (normalLength === 0) return <b class="wrong">meaningless</b>;
  if (helper === "PlaneNormalize") return <b class="ray">the cure</b>;
  const isClose = helper === "RayHitPlane" ? lesson.ray.kind === "grazing" : lesson.isOnPlane;
  if (isClose) return <b class="faint">only rounding differs</b>;
  if (NEED_UNIT_NORMAL.includes(helper)) return <b class="wrong">wrong</b>;
  return <b class="ray">still right</b>;
}

export function Calls({ lesson }: { lesson: Worked }): JSX.Element {
  return (
    <ul class="calls" aria-label="Calls">
      {lesson.calls.map(({ helper, expression, result }) => (
        <li key={helper}>
          <code>{expression}</code>
          <p>
            <samp>{result}</samp> <Verdict helper={helper} lesson={lesson} />
          </p>
          <CopyButton text={expression} />
        </li>
      ))}
    </ul>
  );
}
