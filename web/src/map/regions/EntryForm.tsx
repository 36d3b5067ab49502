// The numbers and the maps of the entry that is selected.

import type { JSX } from "preact";
import type { Cuboid, Point } from "../../../generated/uplane";
import { CommitInput } from "../../shared/CommitInput";
import { NumberField, PointFields } from "../NumberFields";
import { reshape, selectedBox, setMaps } from "./changes";
import { type Numbered, selected } from "./listing";

export function EntryForm(): JSX.Element | null {
  const entry = selected.value;
  if (!entry) return null;
  const listMaps = (typed: string): Promise<void> =>
    setMaps(
      entry,
      typed
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean),
    );
  return (
    <div class="entry-form" role="group" aria-label="Selected">
      <h3>
        {entry.name} <span class="faint">{entry.shape}</span>
      </h3>
      <label title="The maps that have it in the same spot, with commas between them">
        <span>In maps</span>
        <CommitInput value={entry.maps.join(", ")} placeholder="every map" onCommit={listMaps} />
      </label>
      {selectedBox.value && <BoxFields entry={entry} cuboid={selectedBox.value.cuboid} />}
    </div>
  );
}

function BoxFields({ entry, cuboid }: { entry: Numbered; cuboid: Cuboid }): JSX.Element {
  const setter = (member: "center" | "size") => (axis: number, typed: number) =>
    reshape(entry, (old) => ({ ...old, [member]: old[member].with(axis, typed) as Point }));
  const turn = (yaw: number): Promise<void> =>
    reshape(entry, (old) => ({ ...old, yaw: Math.round(yaw) % 65536 }));
  return (
    <>
      <PointFields label="Centre" value={cuboid.center} onChange={setter("center")} />
      <PointFields label="Size" value={cuboid.size} onChange={setter("size")} />
      <div class="numbers">
        <span>Yaw</span>
        <NumberField label="Yaw" value={cuboid.yaw} onChange={turn} />
        <span class="faint">16384 is a quarter turn</span>
      </div>
    </>
  );
}
