import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Message } from "../../../generated/uplane";
import { Messages } from "../../shared/Messages";
import { Mounted } from "../../shared/Mounted";
import { listed } from "../../shared/words";
import { ProbeCard } from "../ProbeCard";
import { redoChange, undoChange } from "./changes";
import { Downloads } from "./Downloads";
import { EntryForm } from "./EntryForm";
import { entries, listing } from "./listing";
import { RegionList } from "./RegionList";
import { editor, goToLine, history } from "./text";

export function RegionsPanel(): JSX.Element {
  const showsText = useSignal(false);
  const showLine = (line: number): void => {
    showsText.value = true;
    goToLine(line);
  };
  return (
    <aside class="regions" aria-label="Regions">
      <div class="row">
        <h2>Regions</h2>
        <button data-repeats disabled={!history.value.canUndo} onClick={undoChange}>
          Undo
        </button>
        <button data-repeats disabled={!history.value.canRedo} onClick={redoChange}>
          Redo
        </button>
        <button aria-pressed={showsText.value} onClick={() => (showsText.value = !showsText.value)}>
          Edit as text
        </button>
      </div>
      {showsText.value ? <Mounted element={editor.dom} class="editor" /> : <RegionList />}
      <Problems onShowLine={showsText.value ? undefined : showLine} />
      <ProbeCard />
      <EntryForm />
      <Downloads />
    </aside>
  );
}

/** A closed map is said once, however many entries it has. */
function Problems({ onShowLine }: { onShowLine?: (line: number) => void }): JSX.Element {
  const lacking = entries.value.filter(({ lacksFile }) => lacksFile);
  const files = [...new Set(lacking.map(({ file = "" }) => file))];
  const isOfClosedMap = ({ code, line = 0 }: Message): boolean =>
    code === "unreadable-file" &&
    lacking.some(({ lines: [first, last] }) => first <= line && line <= last);
  const under = ({ line }: Message): JSX.Element | undefined =>
    line !== undefined && onShowLine ? (
      <button onClick={() => onShowLine(line)}>Show the line</button>
    ) : undefined;
  return (
    <div class="problems">
      {files.length > 0 && (
        <p class="message warning">
          <b>Drop {listed(files)} on this page.</b> No class can be made while a region lacks its
          map.
        </p>
      )}
      <Messages
        messages={listing.latest.value?.messages.filter((own) => !isOfClosedMap(own))}
        under={under}
      />
    </div>
  );
}
