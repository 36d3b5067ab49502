// What becomes of the files that are dropped on the map.

import { batch } from "@preact/signals";
import { game, gameOf } from "../shared/game";
import { notify, remark } from "../shared/notices";
import { type Found, isInFolder, pageRunner, type Upload } from "../shared/uploads";
import { baseName, counted } from "../shared/words";
import { EXAMPLE_REGIONS, isExample } from "./example";
import { anyAmong, isMeshPackage, mayHoldMeshes, offer } from "./packages";
import { regionsName, regionsText, replaceRegions } from "./regions/text";
import {
  levelSource,
  look,
  remember,
  runner,
  shownTitle,
  type Source,
  sources,
  supplies,
  viewed as shownLook,
} from "./sources";

/** A folder with mesh packages and more maps than this is a game's, and not one that a map came in. */
const MAX_MAPS_OF_A_DOWNLOAD = 3;

/** Takes note of the packages of meshes, and gives the files that are to be opened. */
export async function takePackages(found: Found[]): Promise<Found[]> {
  const packages = found.filter(mayHoldMeshes);
  offer(packages);
  const isOfUse = anyAmong(packages, shownLook.value?.needs ?? []);
  if (isOfUse) supplies.value++;
  const meshPackages = found.filter(isMeshPackage);
  if (meshPackages.length === 0)
    return found.filter((file) => isInFolder(file) || !isOfUse || !mayHoldMeshes(file));

  const kinds = await pageRunner.run("Listing the files", (jobs) =>
    jobs.kinds(found.map(({ name }) => name)),
  );
  const maps = found.filter((file, index) => isInFolder(file) && kinds[index] === "level");
  const isGame = maps.length > MAX_MAPS_OF_A_DOWNLOAD;
  const others = found.filter((file) =>
    isInFolder(file) ? !isGame && maps.includes(file) : !mayHoldMeshes(file),
  );
  if (isGame || (others.length === 0 && !isOfUse)) {
    const unopened = isGame
      ? ` Its ${maps.length} maps were not opened, so drop the one that you want.`
      : "";
    const text = `A map that needs them will take its meshes from ${counted(packages.length, "package")}.`;
    notify(remark("note", "packages-offered", text + unopened));
  }
  return others;
}

export async function openInMap(uploads: Upload[]): Promise<void> {
  for (const map of uploads.filter(({ kind }) => kind === "level")) await openLevel(map);
  const others = uploads.filter(({ kind }) => kind !== "level" && kind !== "regions");
  if (others.length > 0) await openTable(others);
  const [regions, ...more] = uploads.filter(({ kind }) => kind === "regions");
  if (regions) await openRegions(regions);
  for (const { name } of more) {
    notify(remark("warning", "not-opened", `${name}: only one regions file is open at a time`));
  }
}

async function openLevel(upload: Upload): Promise<void> {
  // A regions file finds a map by its own name, wherever that was dropped from.
  const map = { ...upload, name: baseName(upload.name) };
  const viewed = await runner.run(`Reading ${map.name}`, look([map], map));
  // A .t3d file may hold something else, such as a static mesh. Its table says what.
  if (viewed.messages.some(({ code }) => code === "no-level")) return openTable([map]);
  if (!viewed.model) return notify(...viewed.messages);
  remember(viewed);
  const isFirst = !sources.value.some(({ isLevel, files }) => isLevel && !files.every(isExample));
  const [likely, chosen] = [viewed.game, game.value].map(gameOf);
  batch(() => {
    if (isFirst && likely && likely.engine !== chosen?.engine) game.value = likely.id;
    if (regionsText.value === EXAMPLE_REGIONS.text && isFirst) putAwayExample();
    add(levelSource(map));
  });
}

async function openTable(files: Upload[]): Promise<void> {
  const table = await runner.run("Reading the files", (jobs) => jobs.listPlanes(files));
  if (table.fileCount === 0) return notify(...table.messages);
  const [first = "", ...others] = new Set(files.map(({ name }) => name.replace(/\/.*/, "")));
  add({
    title: others.length > 0 ? `${first} and ${others.length} more` : first,
    files,
    isLevel: false,
  });
}

async function openRegions(upload: Upload): Promise<void> {
  const { text, messages } = await runner.run("Reading the regions", (jobs) => jobs.decode(upload));
  if (text === undefined) return notify(...messages);
  // A file that lacks only its maps is of use. One with no entry to show would only cost the present regions.
  const { entries } = await runner.run("Reading the regions", (jobs) =>
    jobs.listRegions({ maps: [], name: upload.name, text }, undefined),
  );
  if (!entries?.length) return openTable([upload]);
  const before = regionsText.value;
  const isNeeded = ({ title }: Source): boolean =>
    entries.some(({ maps }) => maps.some((map) => title.startsWith(`${map}.`)));
  sources.value = sources.value.filter(
    (source) => !source.files.every(isExample) || isNeeded(source),
  );
  regionsName.value = upload.name;
  replaceRegions(text);
  if (![regionsText.value, EXAMPLE_REGIONS.text, ""].includes(before)) {
    notify(
      remark(
        "note",
        "replaced",
        `${upload.name} has replaced your regions. Undo brings them back.`,
      ),
    );
  }
}

function putAwayExample(): void {
  sources.value = sources.value.filter(({ files }) => !files.every(isExample));
  regionsName.value = "Regions.toml";
  replaceRegions("", false);
}

/** A new version of a file takes the place of the old. */
function add(source: Source): void {
  const others = sources.value.filter(
    ({ title }) => title.toLowerCase() !== source.title.toLowerCase(),
  );
  batch(() => {
    sources.value = [...others, source];
    shownTitle.value = source.title;
  });
}
