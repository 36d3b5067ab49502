import type { JSX } from "preact";
import { isOutdated, overwrite, reload, unsaved } from "../kept/storage";
import { act } from "../shared/actions";
import { hasRefusedDrop } from "./open";

/** Only one tab at a time may change the work. */
export function OtherTab(): JSX.Element | null {
  if (!isOutdated.value) return null;
  const hasOwnChanges = unsaved.value.size > 0;
  const show = (dialog: HTMLDialogElement | null): void => {
    if (dialog && !dialog.open) queueMicrotask(() => dialog.showModal());
  };
  return (
    <dialog ref={show} aria-labelledby="other-tab" onClose={(event) => show(event.currentTarget)}>
      <h2 id="other-tab">Your work has gone on in another tab</h2>
      <p>
        {hasOwnChanges
          ? "This tab has changes too, and only one of the two can be kept."
          : "Go back to that tab, or bring the work here."}
      </p>
      {hasRefusedDrop.value && (
        <p role="alert">
          <b>What you dropped was not opened.</b> Drop it again once the work is here.
        </p>
      )}
      <div class="row">
        <button class="main" onClick={reload}>
          Bring that work here
        </button>
        {hasOwnChanges && (
          <button onClick={() => void act(overwrite)}>Keep this tab’s work instead</button>
        )}
      </div>
    </dialog>
  );
}
