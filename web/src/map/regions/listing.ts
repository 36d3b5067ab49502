// What the library makes of the regions file, as the text changes.

import { setDiagnostics } from "@codemirror/lint";
import { computed, signal } from "@preact/signals";
import type { Entry } from "../../../generated/uplane";
import { underline } from "../../shared/editor";
import { runner, shownMap, showsExample } from "../sources";
import { cursorLine, editor, regionsFile } from "./text";

/** With its position in the file. */
export type Numbered = Entry & { number: number };

/** All the entries that have one name. */
export interface Region {
  name: string;
  colour: string;
  entries: Numbered[];
}

const COLOURS = ["#b455e0", "#e8830c", "#00a8b5", "#e0529c", "#1faa59", "#8a9a16"];

/** A base that is named after a team should not have another team's colour. */
function colourFor(name: string, position: number): string {
  if (/^red|Red/.test(name)) return "#e5484d";
  if (/blue/i.test(name)) return "#2f81f7";
  return COLOURS[position % COLOURS.length] ?? "";
}

export const listing = runner.follow("Reading the regions", () => {
  const file = regionsFile.value;
  return (jobs) => jobs.listRegions(file);
});

/** They stay as they were while a slip in the text is being mended. */
export const entries = signal<Numbered[]>([]);

showsExample.subscribe(() => (entries.value = []));
listing.current.subscribe((current) => {
  if (!current) return;
  if (current.entries)
    entries.value = current.entries.map((entry, number) => ({ ...entry, number }));
  const marks = current.messages.flatMap((message) => underline(editor.state.doc, message) ?? []);
  editor.dispatch(setDiagnostics(editor.state, marks));
});

export const regions = computed<Region[]>(() => {
  const groups = Map.groupBy(entries.value, ({ name }) => name.toLowerCase());
  return [...groups.values()].map((own, index) => ({
    name: own[0]?.name ?? "",
    colour: colourFor(own[0]?.name ?? "", index),
    entries: own,
  }));
});

export function regionNamed(name: string): Region | undefined {
  return regions.value.find((region) => region.name.toLowerCase() === name.toLowerCase());
}

export const outlining = runner.follow("Outlining the regions", () => {
  const [file, map] = [regionsFile.value, shownMap.value];
  return map && (async (jobs) => ({ map, outlines: await jobs.outlines(file, map.name) }));
});

/** An edit does not make them blink, but those of one map are never drawn in another. */
export const outlines = computed(() => {
  const latest = outlining.latest.value;
  return (latest?.map === shownMap.value && latest?.outlines) || [];
});

export const selected = computed(() =>
  entries.value.findLast(({ lines: [first] }) => first <= cursorLine.value),
);

export function isInView(entry: Entry): boolean {
  return entry.levels.some((level) => level === shownMap.value?.name);
}
