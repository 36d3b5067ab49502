import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { shownTitle } from "../sources";
import { lookAt } from "../view/camera";
import { isCurrent, isInView, outlines, type Region, regions, selected } from "./listing";
import { change, goToLine } from "./text";

function numbersOf(chosen: Region[]): number[] {
  return chosen.flatMap(({ entries }) => entries.map(({ number }) => number));
}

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
    void change({ rename: { entries: numbersOf(toUnite), name } });
  };

  if (regions.value.length === 0) {
    return <p class="faint">Click a surface of the map, and add its zone, its brush or a box.</p>;
  }
  return (
    <>
      <ul ref={list} class="region-list" aria-label="Regions" aria-busy={!isCurrent.value}>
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
        <button disabled={toUnite.length < 2 || !isCurrent.value} onClick={() => unite(first.name)}>
          {toUnite.length < 2 ? "Tick another region to unite them" : `Unite them as ${first.name}`}
        </button>
      )}
    </>
  );
}

interface ItemProps {
  region: Region;
  isTicked: boolean;
  onTick: (name: string, isTicked: boolean) => void;
}

function RegionItem({ region, isTicked, onTick }: ItemProps): JSX.Element {
  const { name, colour, entries } = region;
  const remove = (numbers: number[]): void => void change({ remove: { entries: numbers } });
  const rename = (input: HTMLInputElement): void => {
    const typed = input.value.trim();
    if (typed === "") input.value = name;
    else void change({ rename: { entries: numbersOf([region]), name: typed } });
  };
  const show = (entry: Region["entries"][number]): void => {
    goToLine(entry.lines[0]);
    if (!isInView(entry)) shownTitle.value = entry.levels[0] ?? shownTitle.value;
    else
      lookAt(
        outlines.value.filter((own) => own.name === name).flatMap(({ faces }) => faces.flat()),
      );
  };
  return (
    <li style={{ borderColor: colour }}>
      <input
        type="checkbox"
        aria-label={`Tick ${name}`}
        checked={isTicked}
        onChange={(event) => onTick(name, event.currentTarget.checked)}
      />
      <input
        key={name}
        class="name"
        aria-label={`Name of ${name}`}
        defaultValue={name}
        readOnly={!isCurrent.value}
        onChange={(event) => rename(event.currentTarget)}
      />
      <ul>
        {entries.map((entry) => (
          <li key={entry.number}>
            <button
              class="shape"
              aria-current={entry.number === selected.value?.number}
              title={
                entry.maps.length === 0 ? entry.shape : `${entry.shape} in ${entry.maps.join(", ")}`
              }
              onClick={() => show(entry)}
            >
              {entry.shape}
              {!isInView(entry) && <span class="faint"> in {entry.maps.join(", ")}</span>}
            </button>
            <button
              aria-label={`Delete ${entry.shape} from ${name}`}
              title="Delete"
              disabled={!isCurrent.value}
              onClick={() => remove([entry.number])}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
    </li>
  );
}
