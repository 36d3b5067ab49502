import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Finding } from "../../generated/uplane";
import { act } from "../shared/actions";
import { ExampleButton } from "../shared/Example";
import { baseName, folderOf } from "../shared/paths";
import { counted } from "../shared/words";
import type { Upload } from "../worker/types";
import { downloadChanged } from "./downloads";
import { focusEditor } from "./editor";
import { findingsUnder } from "./findings";
import { addEmptyFile, drafts, edits, files, remove, shownFile, showsExample } from "./project";
import { show } from "./shown";

/** More than this do not fit on the screen. */
const MANY_FILES = 12;

async function startNewFile(): Promise<void> {
  addEmptyFile();
  await focusEditor();
}

function removeFolder(folder: string): void {
  remove(files.value.filter(({ name }) => name.startsWith(folder)));
}

export function FileList(): JSX.Element {
  const search = useSignal("");
  const needsFindings = useSignal(false);
  const hasChanges = useComputed(() => drafts.value.some(({ edit }) => edit));
  const areMany = files.value.length > MANY_FILES;
  const isWanted = (upload: Upload): boolean =>
    upload.name.toLowerCase().includes(search.value.toLowerCase()) &&
    (!needsFindings.value || findingsUnder(upload).length > 0);
  const listed = areMany ? files.value.filter(isWanted) : files.value;
  const byFolder = Map.groupBy(listed, ({ name }) => folderOf(name));

  return (
    <section class="files" aria-label="Files">
      <div class="row">
        <button onClick={() => void act(startNewFile)}>New file</button>
        {files.value.length > 1 && (
          <button onClick={() => void act(() => remove(files.value))}>Remove all</button>
        )}
        <ExampleButton shows={showsExample} />
      </div>
      {areMany && (
        <>
          <input
            type="search"
            aria-label="Find a file"
            placeholder="Find a file"
            value={search.value}
            onInput={(event) => (search.value = event.currentTarget.value)}
          />
          <label>
            <input
              type="checkbox"
              checked={needsFindings.value}
              onChange={(event) => (needsFindings.value = event.currentTarget.checked)}
            />
            Only with findings
          </label>
        </>
      )}
      <div class="list">
        {[...byFolder]
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .map(([folder, uploads]) => (
            <div key={folder}>
              {folder && (
                <h3 title={folder}>
                  <span>{folder}</span>
                  <button
                    aria-label={`Remove ${folder}`}
                    title="Remove this folder"
                    onClick={() => void act(() => removeFolder(folder))}
                  >
                    ×
                  </button>
                </h3>
              )}
              <ul>
                {uploads.map((upload) => (
                  <FileRow key={upload.id} upload={upload} />
                ))}
              </ul>
            </div>
          ))}
      </div>
      <button
        title="All the changed files, as a zip"
        disabled={!hasChanges.value}
        onClick={() => void act(downloadChanged)}
      >
        Download changes
      </button>
    </section>
  );
}

function FileRow({ upload }: { upload: Upload }): JSX.Element {
  const isChanged = useComputed(() => upload.id in edits.value);
  const findings = findingsUnder(upload);
  return (
    <li>
      <button
        aria-current={upload === shownFile.value}
        title={upload.isAside ? `${upload.name}, which is set aside` : upload.name}
        onClick={() => show(upload, findings[0]?.message.file)}
      >
        <span class={upload.isAside ? "name aside" : "name"}>{baseName(upload.name)}</span>
        {isChanged.value && (
          <span role="img" aria-label="changed" title="Changed">
            ●
          </span>
        )}
        <Count findings={findings} />
      </button>
    </li>
  );
}

function Count({ findings }: { findings: Finding[] }): JSX.Element | null {
  const worst = ["error", "warning", "note"].find((severity) =>
    findings.some(({ message }) => message.severity === severity),
  );
  if (worst === undefined) return null;
  return (
    <span class={`count ${worst}`} role="img" aria-label={counted(findings.length, "finding")}>
      {findings.length}
    </span>
  );
}
