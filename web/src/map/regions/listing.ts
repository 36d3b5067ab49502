// What the library makes of the regions file, as the text changes.

import { setDiagnostics } from "@codemirror/lint";
import { computed, signal } from "@preact/signals";
import type { Cuboid, Entry, Outline } from "../../../generated/uplane";
import { underline } from "../../shared/editor";
import { hasError } from "../../shared/notices";
import { runner, shownMap } from "../sources";
import { change, cursorLine, editor, regionsText, work } from "./text";

/** All the entries that have one name. */
export interface Region {
  name: string;
  colour: string;
  /** Each with its position in the file. */
  entries: (Entry & { number: number })[];
}

const COLOURS = ["#b455e0", "#e8830c", "#00a8b5", "#e0529c", "#1faa59", "#8a9a16"];

/** A base that is named after a team should not have another team's colour. */
function colourFor(name: string, position: number): string {
  if (/^red|Red/.test(name)) return "#e5484d";
  if (/blue/i.test(name)) return "#2f81f7";
  return COLOURS[position % COLOURS.length] ?? "";
}

export const listing = runner.follow("Reading the regions", () => {
  const [current, map] = [work.value, shownMap.value];
  return async (jobs) => ({
    text: current.text,
    map,
    ...(await jobs.listRegions(current, map?.name)),
  });
});

/** Whether the listing is of the text as it is now, so that the numbers of its entries hold. */
export const isCurrent = computed(
  () => listing.value?.text === regionsText.value && listing.value.entries !== undefined,
);
export const isSound = computed(() => !hasError(listing.value?.messages ?? []));

// Both stay as they were while a slip in the text is being mended.
const entries = signal<Entry[]>([]);
const lastOutlines = signal<{ map?: string; outlines: Outline[] }>({ outlines: [] });

listing.subscribe((latest) => {
  if (!latest) return;
  if (latest.entries) entries.value = latest.entries;
  if (!hasError(latest.messages))
    lastOutlines.value = { map: latest.map?.id, outlines: latest.outlines };
  if (latest.text !== regionsText.peek()) return;
  const marks = latest.messages.flatMap((message) => underline(editor.state.doc, message) ?? []);
  editor.dispatch(setDiagnostics(editor.state, marks));
});

export const regions = computed<Region[]>(() => {
  const numbered = entries.value.map((entry, number) => ({ ...entry, number }));
  const groups = Map.groupBy(numbered, ({ name }) => name.toLowerCase());
  return [...groups.values()].map((own, index) => ({
    name: own[0]?.name ?? "",
    colour: colourFor(own[0]?.name ?? "", index),
    entries: own,
  }));
});

export function regionNamed(name: string): Region | undefined {
  return regions.value.find((region) => region.name.toLowerCase() === name.toLowerCase());
}

export const outlines = computed(() =>
  lastOutlines.value.map === shownMap.value?.id ? lastOutlines.value.outlines : [],
);

export const selected = computed(() => {
  const number = entries.value.findLastIndex(({ lines: [first] }) => first <= cursorLine.value);
  const entry = entries.value[number];
  return entry && { ...entry, number };
});

export function isInView(entry: Entry): boolean {
  return entry.maps.length === 0 || entry.levels.some((level) => level === shownMap.value?.name);
}

/** The selected box as the user is changing it, until the text has caught up. */
export const movedBox = signal<{ entry: number; cuboid: Cuboid }>();

export const selectedBox = computed(() => {
  const entry = selected.value;
  if (!entry?.cuboid) return undefined;
  return movedBox.value?.entry === entry.number
    ? movedBox.value
    : { entry: entry.number, cuboid: entry.cuboid };
});

/** Those that the library has been asked to write. */
const settledBoxes = new WeakSet<object>();

export async function reshape(entry: number, cuboid: Cuboid): Promise<void> {
  const moved = { entry, cuboid };
  movedBox.value = moved;
  await change({ reshape: moved });
  settledBoxes.add(moved);
  if (listing.peek()?.text === regionsText.peek()) dropSettledBox();
}

function dropSettledBox(): void {
  const moved = movedBox.peek();
  if (moved && settledBoxes.has(moved)) movedBox.value = undefined;
}

listing.subscribe((latest) => {
  if (latest?.text === regionsText.peek()) dropSettledBox();
});
