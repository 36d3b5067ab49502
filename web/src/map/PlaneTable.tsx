import type { JSX } from "preact";
import type { TableFormat } from "../../generated/uplane";
import { openInCheck } from "../check/open";
import { act } from "../shared/actions";
import { CopyButton } from "../shared/CopyButton";
import { Messages } from "../shared/Messages";
import { part } from "../shared/part";
import { freshId, isScript } from "../shared/uploads";
import { counted } from "../shared/words";
import type { Upload } from "../worker/types";
import { PlaneText } from "./PlaneText";
import { save } from "./save";
import { runner, shown, type Source } from "./sources";
import { mode } from "./view/settings";

const table = runner.follow("Listing the planes", () => {
  const source = shown.value;
  return source && mode.value === "Table" ? (jobs) => jobs.listPlanes(source.files) : undefined;
}).current;

async function saveShown(format: TableFormat, extension: string): Promise<void> {
  const source = shown.value;
  if (source) await save(source.title, extension, (jobs) => jobs.writePlanes(source.files, format));
}

async function check(files: Upload[]): Promise<void> {
  if (await openInCheck(files.map((file) => ({ ...file, id: freshId() })))) part.value = "Check";
}

export function PlaneTable({ source }: { source: Source }): JSX.Element | null {
  if (!table.value) return null;
  const { rows, count, messages } = table.value;
  const button = (format: TableFormat, label: string, extension: string = format): JSX.Element => (
    <button onClick={() => void act(() => saveShown(format, extension))}>{label}</button>
  );
  const scripts = source.files.filter(isScript);
  return (
    <div class="plane-table">
      <div class="row" role="group" aria-label="Download the planes">
        <b>{counted(count, "record")}</b>
        {count > rows.length && <span class="faint">The first {rows.length} are shown.</span>}
        Download as
        {button("csv", "CSV")}
        {button("json", "JSON")}
        {button("defaults", "Defaults", "txt")}
        {source.isLevel && button("obj", "OBJ")}
        {scripts.length > 0 && (
          <button class="check-them" onClick={() => void act(() => check(scripts))}>
            Check this script
          </button>
        )}
      </div>
      <div class="scrolled" tabIndex={0}>
        <Messages messages={messages} />
        <table hidden={rows.length === 0}>
          <thead>
            <tr>
              {["Owner", "Name", "Meaning", "Value", "", "File"].map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ place, owner, name, meaning, literal }, index) => (
              <tr key={index}>
                <td>{owner}</td>
                <td>{name}</td>
                <td>{meaning}</td>
                <td>
                  <PlaneText literal={literal} />
                </td>
                <td>
                  <CopyButton text={literal} />
                </td>
                <td>{place}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
