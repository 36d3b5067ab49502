import type { JSX } from "preact";
import { act } from "../shared/actions";
import { CommitInput } from "../shared/CommitInput";
import { Mounted } from "../shared/Mounted";
import { baseName, isInFolder } from "../shared/paths";
import { counted } from "../shared/words";
import type { Upload } from "../worker/types";
import { downloadShown } from "./downloads";
import { canUndo, undoInEditor, view } from "./editor";
import { findingsIn } from "./findings";
import { change, remove, rename, shownFile, showsExample } from "./project";
import { show, type Shown, shown } from "./shown";

export function Script(): JSX.Element {
  if (!shownFile.value) {
    return (
      <p class="script empty faint">
        Drop .uc, .u or .ini files here, or a mod’s folder. To paste script, choose “New file”.
      </p>
    );
  }
  const upload = shownFile.value;
  return (
    <section class="script" aria-label="Editor">
      <div class="bar">
        {shown.value?.classes ? (
          <PackageTools shown={shown.value} />
        ) : (
          <FileTools upload={upload} />
        )}
        {!showsExample.value && <OwnFileTools upload={upload} />}
      </div>
      <div class="sheet" inert={!shown.value}>
        <Mounted element={view.dom} class="editor" />
      </div>
    </section>
  );
}

function FileTools({ upload }: { upload: Upload }): JSX.Element {
  return (
    <>
      <CommitInput
        aria-label="File name"
        readOnly={isInFolder(upload.name) || showsExample.value}
        value={baseName(upload.name)}
        onCommit={(name) => act(() => rename(upload, name))}
      />
      <button data-repeats disabled={!canUndo.value} onClick={undoInEditor}>
        Undo
      </button>
      <button onClick={() => void act(downloadShown)}>Download</button>
    </>
  );
}

function OwnFileTools({ upload }: { upload: Upload }): JSX.Element {
  const { isAside = false } = upload;
  return (
    <>
      <button
        title="A file that is set aside runs only when it is shown, or compared with"
        aria-pressed={isAside}
        onClick={() => void act(() => change(upload, { isAside: !isAside }))}
      >
        Set aside
      </button>
      <button onClick={() => void act(() => remove([upload]))}>Remove</button>
    </>
  );
}

function PackageTools({ shown: { upload, name, classes = [] } }: { shown: Shown }): JSX.Element {
  const count = (name: string): number => findingsIn(name).length;
  const sorted = classes.toSorted((a, b) => count(b) - count(a) || a.localeCompare(b));
  return (
    <>
      <select
        aria-label="Class in the package"
        value={name}
        onChange={(event) => show(upload, event.currentTarget.value)}
      >
        {sorted.map((name) => (
          <option key={name} value={name}>
            {baseName(name)}
            {count(name) > 0 && ` (${counted(count(name), "finding")})`}
          </option>
        ))}
      </select>
      <span class="faint">Read only</span>
    </>
  );
}
