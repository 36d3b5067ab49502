// Runs in the worker. Each job is given all that it needs, and the last maps and regions are kept only for speed.

import * as library from "../../generated/uplane";
import type { Upload } from "../shared/uploads";
import { filesOf } from "../worker/files";
import type { Mesh } from "./view/triangles";

/** A regions file, and the maps that it may refer to. */
export interface Work {
  maps: Upload[];
  name: string;
  text: string;
}

/** Keeps the last thing that was made, for as long as it is asked for by the same key. */
function cache<T extends { free(): void }>(): (key: string, make: () => T) => T {
  let last: { key: string; value: T } | undefined;
  return (key, make) => {
    if (last?.key === key) return last.value;
    last?.value.free();
    last = undefined;
    last = { key, value: make() };
    return last.value;
  };
}

const [lastLevels, lastRegions] = [cache<library.Levels>(), cache<library.Regions>()];

function keyOf(maps: Upload[]): string {
  return maps.map(({ id }) => id).join();
}

function levels(maps: Upload[]): library.Levels {
  return lastLevels(keyOf(maps), () => new library.Levels(filesOf(maps)));
}

function regions({ maps, name, text }: Work): library.Regions {
  const key = JSON.stringify([keyOf(maps), name, text]);
  return lastRegions(key, () => new library.Regions(levels(maps), name, text));
}

function takeMesh(mesh: library.MeshTriangles): Mesh {
  const { name, isTerrain, isSky, corners, planes } = mesh;
  mesh.free();
  return { name, isTerrain, isSky, corners, planes };
}

export const mapJobs = {
  packagesOf: (maps: Upload[], map: string): string[] => levels(maps).packagesOf(map),

  view(maps: Upload[], map: string, packages: Upload[]): library.Viewed & { meshes: Mesh[] } {
    const view = levels(maps).view(map, filesOf(packages));
    return { ...view.viewed(), meshes: view.intoMeshes().map(takeMesh) };
  },

  literal: ({ normal, w }: library.Surface): string => library.planeLiteral(...normal, w),

  surroundings: (maps: Upload[], map: string, point: library.Point): library.Surroundings =>
    levels(maps).surroundings(map, ...point),

  faces: (maps: Upload[], map: string, kind: "brush" | "zone", name: string): library.Faces =>
    kind === "brush" ? levels(maps).brushFaces(map, name) : levels(maps).zoneFaces(map, name),

  editRegions: ({ maps, text }: Work, edit: library.Edit): library.Made =>
    levels(maps).edit(text, edit),

  listRegions: (work: Work, map: string | undefined): library.Listing =>
    regions(work).list(levels(work.maps), map),

  touched: (work: Work, map: string, probe: library.Probe): string[] =>
    regions(work).touched(levels(work.maps), map, probe),

  makeFromRegions: (work: Work, order: library.Order): library.Made => regions(work).make(order),

  listPlanes: (files: Upload[]): library.Table => library.listPlanes(filesOf(files)),

  writePlanes: (files: Upload[], format: library.TableFormat): library.Made =>
    library.writePlanes(filesOf(files), format),
};
