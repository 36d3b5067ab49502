// The files that are open, and the one that is shown.

import { computed } from "@preact/signals";
import * as v from "valibot";
import type { Viewed } from "../../generated/uplane";
import { kept } from "../kept/kept";
import { UPLOAD } from "../shared/uploads";
import { type Job, Runner } from "../worker/runner";
import type { Mesh, Upload } from "../worker/types";
import { EXAMPLE_MAPS } from "./example";
import { forgetPackages, gather, supplies } from "./packages";

const SOURCE = v.object({
  title: v.string(),
  files: v.array(UPLOAD),
  isLevel: v.boolean(),
  /** That of a level, in the folder that was dropped. */
  path: v.optional(v.string()),
});

/** One level, or any number of other files that were dropped together. */
export type Source = v.InferOutput<typeof SOURCE>;

export const runner = new Runner();

export function levelSource(map: Upload): Source {
  return { title: map.name, files: [map], isLevel: true };
}

const EXAMPLE = EXAMPLE_MAPS.map(levelSource);

export const showsExample = kept("map.showsExample", v.boolean(), true);
export const ownSources = kept(
  "map.sources",
  // The browser may have had no room for a file.
  v.pipe(
    v.array(SOURCE),
    v.filterItems(({ files }) => files.length > 0),
  ),
  [],
);
export const sources = computed(() => (showsExample.value ? EXAMPLE : ownSources.value));
export const shownTitle = kept("map.shown", v.string(), "");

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

export const viewed = runner.follow("Reading the map", () => {
  const [map, all, seen] = [shownMap.value, maps.peek(), opened, supplies.value];
  opened = undefined;
  if (!map) return undefined;
  return seen?.map === map ? () => Promise.resolve(seen) : look(all, map);
});

export const model = computed(() => viewed.current.value?.model);

export function close(source: Source): void {
  ownSources.value = ownSources.value.filter((other) => other !== source);
  if (maps.value.length === 0) forgetPackages();
}
