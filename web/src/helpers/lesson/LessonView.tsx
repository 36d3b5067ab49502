import type { JSX } from "preact";
import type { LessonScene } from "../../../generated/uplane";
import { Calls } from "./Calls";
import { Picture } from "./Picture";
import { change, EXAMPLES, scene, worked } from "./scene";
import { aboutNormal, aboutRay, aboutW } from "./sentences";
import { Sum } from "./Sum";

/** A scene that was kept is a copy, so it is compared by its text. */
function isShown(example: LessonScene): boolean {
  return JSON.stringify(example) === JSON.stringify(scene.value);
}

export function LessonView(): JSX.Element {
  const lesson = worked.value;
  return (
    <>
      <figure>
        {lesson && <Picture lesson={lesson} />}
        {lesson && <Sum lesson={lesson} />}
      </figure>
      <section class="explanation" aria-label="Explanation">
        <p class="faint">A side view. Drag a handle, or tab to it and use the arrow keys.</p>
        <div class="row examples" role="group" aria-label="Examples">
          {Object.entries(EXAMPLES).map(([name, example]) => (
            <button
              key={name}
              aria-pressed={isShown(example)}
              onClick={() => (scene.value = example)}
            >
              {name}
            </button>
          ))}
        </div>
        <NormalLength />
        {lesson && (
          <>
            <div class="summary">
              <p>{aboutW(lesson)}</p>
              <p>{aboutNormal(lesson)}</p>
              <p>{aboutRay(lesson)}</p>
            </div>
            <Calls lesson={lesson} />
          </>
        )}
      </section>
    </>
  );
}

function NormalLength(): JSX.Element {
  const { normalLength } = scene.value;
  return (
    <div class="row length">
      <label>
        Length of the normal
        <input
          type="range"
          min={0}
          max={3}
          step={0.1}
          value={normalLength}
          onInput={(event) => change({ normalLength: event.currentTarget.valueAsNumber })}
        />
      </label>
      <b>{normalLength.toFixed(1)}</b>
      <button disabled={normalLength === 1} onClick={() => change({ normalLength: 1 })}>
        {normalLength === 0 ? "Back to 1" : "Normalize"}
      </button>
    </div>
  );
}
