// Each part starts with an example, which is never mixed with the user's own work.

import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { act } from "./actions";
import { type Notice, remark } from "./notices";

export function examplePutAway(): Notice {
  return remark(
    "note",
    "The example is put away, with your changes to it. “Example” brings it back.",
  );
}

export function ExampleBar({
  shows,
  hasOwnWork,
}: {
  shows: Signal<boolean>;
  hasOwnWork: boolean;
}): JSX.Element | null {
  if (!shows.value) return null;
  return (
    <p class="example-bar">
      <span>
        <b>This is an example.</b> It is put away when you open a file, and none of it goes into
        your own work.
      </span>
      <button onClick={() => void act(() => void (shows.value = false))}>
        {hasOwnWork ? "Back to your own work" : "Start with nothing"}
      </button>
    </p>
  );
}

export function ExampleButton({ shows }: { shows: Signal<boolean> }): JSX.Element | null {
  if (shows.value) return null;
  return <button onClick={() => void act(() => void (shows.value = true))}>Example</button>;
}
