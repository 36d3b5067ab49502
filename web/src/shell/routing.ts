// Where each dropped file goes.

import type { Kind } from "../../generated/uplane";
import { isInFolder } from "../shared/paths";
import type { Sorted } from "../shared/uploads";

export type Route = "map" | "regions" | "table" | "check" | "meshes" | "game's map" | "nowhere";

/** A folder with packages and more maps than this is a game's, and not one that a map came in. */
const MAX_MAPS_OF_A_DOWNLOAD = 3;

/** Script is checked, unless it is dropped on the map with no level, to see its planes. */
export function routed(
  files: Sorted[],
  isOnMap: boolean,
  isNeededForMeshes: (file: Sorted) => boolean,
): Partial<Record<Route, Sorted[]>> {
  const has = (...kinds: Kind[]): boolean => files.some(({ kind }) => kinds.includes(kind));
  const mapsInFolders = files.filter(({ name, kind }) => kind === "level" && isInFolder(name));
  const isGame =
    mapsInFolders.length > MAX_MAPS_OF_A_DOWNLOAD && has("meshes", "package") && !has("regions");
  const isForMeshes = isOnMap && (isGame || (has("meshes") && !has("level")));
  const forScript = isOnMap && !has("level") ? "table" : "check";
  const areAllUnknown = files.every(({ kind }) => kind === "unknown");

  return Object.groupBy(files, (file): Route => {
    const isAlone = !isInFolder(file.name);
    switch (file.kind) {
      case "level":
        return isGame && !isAlone ? "game's map" : "map";
      case "regions":
      case "meshes":
        return file.kind;
      case "package":
        return isForMeshes || (isOnMap && isNeededForMeshes(file)) ? "meshes" : forScript;
      case "script":
      case "macros":
      case "config":
        return isForMeshes && !isAlone ? "nowhere" : forScript;
      case "content":
        return isAlone || (isOnMap && !isForMeshes) ? "table" : "nowhere";
      case "data":
        // As for the command, those in a folder are more likely another program's, or its own output.
        return isAlone ? "table" : "nowhere";
      case "unknown":
        // The library may know it by its contents, or at least say what to do with it.
        return isAlone && areAllUnknown ? forScript : "nowhere";
    }
  });
}
