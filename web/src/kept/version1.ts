// The first version of the storage had phrases for keys, and the examples among the user's own work.

import * as v from "valibot";

const KEYS: Record<string, string> = {
  "the open part": "part",
  "the choice of game": "game",
  "the map that is shown": "map.shown",
  "the way of looking": "map.mode",
  "the name of the regions' class": "map.class",
  "the name of the regions' package": "map.package",
  "the open view of the helpers": "helpers.view",
  "the ticked helpers": "helpers.ticked",
  "the name of the helpers' package": "helpers.package",
  "the name of the helpers' class": "helpers.class",
  "the choice of a self-test": "helpers.selfTest",
  "the form of the helpers' script": "helpers.form",
  "the picture of a plane": "helpers.scene",
  "your changes to the script": "check.edits",
  "the file that is shown": "check.shownFile",
  "the class that is shown": "check.shownClass",
  "the open tool": "check.tool",
  "the expression": "workOut.expression",
  "the variables for working out": "workOut.actor",
  "the way of rounding": "workOut.float",
  "the settings for test vectors": "workOut.vectors",
  "the functions to compare": "compare.choices",
  "the variables for comparing": "compare.actor",
};

const FILES = v.array(v.looseObject({ id: v.string(), name: v.string(), kind: v.string() }));
const SOURCES = v.array(v.looseObject({ files: FILES, isLevel: v.boolean() }));

type Values = Map<string, unknown>;

export function fromVersion1(old: Values): Values {
  const known = Object.entries(KEYS).filter(([phrase]) => old.has(phrase));
  const renamed = known.map(([phrase, key]): [string, unknown] => [key, old.get(phrase)]);
  return new Map([...renamed, ...Object.entries({ ...ofCheck(old), ...ofMap(old) })]);
}

function ofCheck(old: Values): Record<string, unknown> {
  const files = old.get("the files to check");
  if (!v.is(FILES, files)) return files === undefined ? {} : { "check.files": files };
  const isExample = ({ id, name }: (typeof files)[number]): boolean =>
    id === "example" && name === "OldMod.uc";
  if (files.length === 1 && files.every(isExample)) return {};
  // Among other files, the example may hold pasted script. It becomes a file of the user's, but does not run.
  const ownId = (id: string): string => (id === "example" ? "former example" : id);
  const own = files.map((file) => ({
    ...file,
    id: ownId(file.id),
    isAside: isExample(file) || file.kind === "unknown",
  }));
  const edits = Object.entries(old.get("your changes to the script") ?? {});
  return {
    "check.files": own,
    "check.edits": Object.fromEntries(edits.map(([id, edit]) => [ownId(id), edit])),
    "check.showsExample": false,
  };
}

function ofMap(old: Values): Record<string, unknown> {
  const [sources = [], text] = [old.get("the maps"), old.get("the regions")];
  const name = old.get("the name of the regions file") ?? "Places.toml";
  if (!v.is(SOURCES, sources)) return { "map.sources": sources };
  const own = sources.filter(({ files }) => !files.every(({ id }) => id.startsWith("example ")));
  const hasExampleMaps = !old.has("the maps") || own.length < sources.length;
  if (
    text === undefined ||
    (hasExampleMaps && name === "Places.toml" && !own.some(({ isLevel }) => isLevel))
  ) {
    const regions = text === undefined ? {} : { "map.exampleRegions": text };
    return own.length > 0 ? { ...regions, "map.sources": own, "map.showsExample": false } : regions;
  }
  // The user's regions may be in the example's maps too, so those stay.
  return { "map.sources": sources, "map.regions": { name, text }, "map.showsExample": false };
}
