// Runs in the worker. Each job is given all that it needs, and the last maps and regions are kept only for speed.

import * as library from "../../generated/uplane";
import { filesAsGiven } from "../worker/files";
import type { Mesh, RegionsWithMaps, Upload } from "../worker/types";

/** Keeps the last thing that was made, for as long as it is asked for by the same key. */
function cache<T extends { free(): void } | undefined>(): (
  key: unknown[],
  make: () => Promise<T>,
) => Promise<T> {
  let last: { key: string; value: T } | undefined;
  return async (parts, make) => {
    const key = JSON.stringify(parts);
    if (last?.key === key) return last.value;
    last?.value?.free();
    last = undefined;
    last = { key, value: await make() };
    return last.value;
  };
}

const lastLevels = cache<library.Levels>();
const lastRegions = cache<library.Regions>();
const lastRegionsInMap = cache<library.RegionsInMap | undefined>();

function levels(maps: Upload[]): Promise<library.Levels> {
  return lastLevels(maps, async () => new library.Levels(await filesAsGiven(maps)));
}

function regions(file: RegionsWithMaps): Promise<library.Regions> {
  return lastRegions(
    [file],
    async () => new library.Regions(await levels(file.maps), file.name, file.text),
  );
}

function regionsIn(file: RegionsWithMaps, map: string): Promise<library.RegionsInMap | undefined> {
  return lastRegionsInMap([file, map], async () =>
    (await regions(file)).inMap(await levels(file.maps), map),
  );
}

function takeMesh(mesh: library.MeshTriangles): Mesh {
  const { name, isTerrain, isSky, corners, planes } = mesh;
  mesh.free();
  return { name, isTerrain, isSky, corners, planes };
}

export const mapJobs = {
  packagesOf: async (maps: Upload[], map: string): Promise<string[]> =>
    (await levels(maps)).packagesOf(map),

  async view(
    maps: Upload[],
    map: string,
    packages: Upload[],
  ): Promise<library.Viewed & { meshes: Mesh[] }> {
    const view = (await levels(maps)).view(map, await filesAsGiven(packages));
    return { ...view.viewed(), meshes: view.intoMeshes().map(takeMesh) };
  },

  literal: ({ normal, w }: library.Surface): string => library.planeLiteral(...normal, w),

  surroundings: async (
    maps: Upload[],
    map: string,
    point: library.Point,
  ): Promise<library.Surroundings> => (await levels(maps)).surroundings(map, ...point),

  async faces(
    maps: Upload[],
    map: string,
    kind: "brush" | "zone",
    name: string,
  ): Promise<library.Faces> {
    const open = await levels(maps);
    return kind === "brush" ? open.brushFaces(map, name) : open.zoneFaces(map, name);
  },

  editRegions: async (
    { maps, text }: RegionsWithMaps,
    edit: library.Edit,
    game: string,
  ): Promise<library.Made> => (await levels(maps)).edit(text, edit, game),

  listRegions: async (file: RegionsWithMaps): Promise<library.Listing> =>
    (await regions(file)).list(await levels(file.maps)),

  /** There are none if an entry of that map has an error. */
  outlines: async (file: RegionsWithMaps, map: string): Promise<library.Outline[] | undefined> =>
    (await regionsIn(file, map))?.outlines(),

  /** There is no answer if an entry of that map has an error. */
  touched: async (
    file: RegionsWithMaps,
    map: string,
    probe: library.Probe,
  ): Promise<{ names?: string[] }> => ({
    names: (await regionsIn(file, map))?.touched(probe),
  }),

  makeFromRegions: async (
    file: RegionsWithMaps,
    product: library.Product,
    order: library.Order,
  ): Promise<library.Made> => (await regions(file)).make(product, order),

  makeStarter: async (file: RegionsWithMaps, order: library.Order): Promise<library.Starter> =>
    (await regions(file)).starter(order),

  listPlanes: async (files: Upload[]): Promise<library.Table> =>
    library.listPlanes(await filesAsGiven(files)),

  writePlanes: async (files: Upload[], format: library.TableFormat): Promise<library.Made> =>
    library.writePlanes(await filesAsGiven(files), format),
};
