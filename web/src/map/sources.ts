// The files that are open, and the one that is shown.

import { computed, signal } from "@preact/signals";
import type { Viewed } from "../../generated/uplane";
import { kept } from "../shared/kept";
import type { Upload } from "../shared/uploads";
import { type Job, Runner } from "../worker/runner";
import { exampleMaps } from "./example";
import { forgetPackages, gather } from "./packages";
import type { Mesh } from "./view/triangles";

/** One level, or any number of other files that were dropped together. */
export interface Source {
  title: string;
  files: Upload[];
  isLevel: boolean;
}

export const runner = new Runner();

export function levelSource(map: Upload): Source {
  return { title: map.name, files: [map], isLevel: true };
}

export const sources = kept("the maps", (await exampleMaps()).map(levelSource));
export const shownTitle = kept("the map that is shown", "");

export const shown = computed(
  () => sources.value.find(({ title }) => title === shownTitle.value) ?? sources.value[0],
);
export const maps = computed(() =>
  sources.value.flatMap(({ isLevel, files }) => (isLevel ? files : [])),
);
export const shownMap = computed(() => (shown.value?.isLevel ? shown.value.files[0] : undefined));

/** A map as it looks with the packages that are at hand. */
export interface Look extends Viewed {
  map: Upload;
  meshes: Mesh[];
  /** The names of all the packages that it takes meshes from. */
  needs: string[];
}

/** Counts the drops of packages that the map which is shown has a use for. */
export const supplies = signal(0);

export function look(all: Upload[], map: Upload): Job<Look> {
  return async (jobs) => {
    const needs = await jobs.packagesOf(all, map.name);
    return { map, needs, ...(await jobs.view(all, map.name, await gather(needs))) };
  };
}

/** Each map is looked at when it is opened, and that is not done twice. */
let opened: Look | undefined;

export function remember(seen: Look): void {
  opened = seen;
}

const latest = runner.follow("Reading the map", () => {
  const [map, all, seen] = [shownMap.value, maps.peek(), opened, supplies.value];
  opened = undefined;
  if (!map) return undefined;
  return seen?.map === map ? () => Promise.resolve(seen) : look(all, map);
});

/** The map that is shown, once it has been read. */
export const viewed = computed(() =>
  latest.value?.map === shownMap.value ? latest.value : undefined,
);
export const model = computed(() => viewed.value?.model);

export function close(source: Source): void {
  sources.value = sources.value.filter((other) => other !== source);
  if (maps.value.length === 0) forgetPackages();
}
