import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { act } from "../../shared/actions";
import { CommitInput } from "../../shared/CommitInput";
import { listed } from "../../shared/words";
import { shownTitle, viewed } from "../sources";
import { lookAt } from "../view/camera";
import { uncover } from "../view/settings";
import { remove, rename } from "./changes";
import {
  isInView,
  type Numbered,
  outlines,
  outlining,
  type Region,
  regions,
  selected,
} from "./listing";
import { goToLine } from "./text";

export function RegionList(): JSX.Element {
  const ticked = useSignal<string[]>([]);
  const toUnite = regions.value.filter(({ name }) => ticked.value.includes(name));
  const tick = (name: string, isTicked: boolean): void => {
    ticked.value = isTicked
      ? [...ticked.value, name]
      : ticked.value.filter((other) => other !== name);
  };
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [selected.value?.number]);
  const [first] = toUnite;
  const unite = (name: string): void => {
    ticked.value = [];
    void rename(
      toUnite.flatMap(({ entries }) => entries),
      name,
    );
  };

  if (regions.value.length === 0) {
    return (
      <p class="region-list faint">
        Click a surface of the map, and add its zone, its brush or a box.
      </p>
    );
  }
  return (
    <>
      <ul ref={list} class="region-list" aria-label="Regions">
        {regions.value.map((region, index) => (
          <RegionItem
            key={index}
            region={region}
            isTicked={toUnite.includes(region)}
            onTick={tick}
          />
        ))}
      </ul>
      {first && (
        <button disabled={toUnite.length < 2} onClick={() => unite(first.name)}>
          {toUnite.length < 2 ? "Tick another region to unite them" : `Unite them as ${first.name}`}
        </button>
      )}
    </>
  );
}

async function goTo(entry: Numbered): Promise<void> {
  goToLine(entry.lines[0]);
  if (!isInView(entry)) shownTitle.value = entry.levels[0] ?? shownTitle.value;
  await Promise.all([viewed.settled(), outlining.settled()]);
  // A map shows all of itself when it is first drawn.
  await new Promise(requestAnimationFrame);
  const own = outlines.value.filter(({ name }) => name.toLowerCase() === entry.name.toLowerCase());
  const corners = isInView(entry) ? own.flatMap(({ faces }) => faces.flat()) : [];
  lookAt(corners);
  uncover(corners);
}

interface ItemProps {
  region: Region;
  isTicked: boolean;
  onTick: (name: string, isTicked: boolean) => void;
}

function RegionItem({
  region: { name, colour, entries },
  isTicked,
  onTick,
}: ItemProps): JSX.Element {
  return (
    <li style={{ borderColor: colour }}>
      <input
        type="checkbox"
        aria-label={`Tick ${name}`}
        checked={isTicked}
        onChange={(event) => onTick(name, event.currentTarget.checked)}
      />
      <CommitInput
        class="name"
        aria-label={`Name of ${name}`}
        value={name}
        onCommit={(typed) => (typed === "" ? undefined : rename(entries, typed))}
      />
      <ul>
        {entries.map((entry) => (
          <li key={entry.number}>
            <button
              class="shape"
              aria-current={entry.number === selected.value?.number}
              onClick={() => void act(() => goTo(entry))}
            >
              {entry.shape} <span class="faint">in {listed(entry.maps) || "every map"}</span>
              {entry.lacksFile && <span class="lacking"> (drop {entry.file})</span>}
            </button>
            <button
              aria-label={`Delete ${entry.shape} from ${name}`}
              title="Delete"
              onClick={() => void remove(entry)}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
    </li>
  );
}
