// Takes in what is dropped or chosen. Each file is used, or the user is told why it is not.

import { signal } from "@preact/signals";
import { hasOldSelfInCheck, openInCheck } from "../check/open";
import { isOutdated } from "../kept/storage";
import { hasOldSelfInTable, openLevels, openTable } from "../map/open";
import { isNeeded, offer } from "../map/packages";
import { openRegions } from "../map/regions/open";
import { viewed } from "../map/sources";
import { act } from "../shared/actions";
import type { Listing } from "../shared/dropped";
import { notices, notify, remark } from "../shared/notices";
import { baseName } from "../shared/paths";
import { part } from "../shared/part";
import { asTask } from "../shared/tasks";
import { isScript, read, type Sorted, withKinds } from "../shared/uploads";
import { counted, listed } from "../shared/words";
import { routed } from "./routing";

/** Whether files were dropped while another tab had the work. */
export const hasRefusedDrop = signal(false);

export function open(listing: Listing | Promise<Listing>): void {
  if (isOutdated.value) return void (hasRefusedDrop.value = true);
  // A large folder takes a while to list, and the user may move on meanwhile.
  const isOnMap = part.value === "Map";
  notices.value = [];
  void act(async () => {
    const { found, gaps } = await asTask("Listing the files", async () => listing);
    notify(...gaps);
    if (found.length > 0) await takeIn(await withKinds(found), isOnMap);
    else if (gaps.length === 0) notify(remark("warning", "That folder holds no file."));
  });
}

async function takeIn(files: Sorted[], isOnMap: boolean): Promise<void> {
  const needs = viewed.latest.value?.needs ?? [];
  const routes = routed(files, isOnMap, (file) => isNeeded(file, needs));
  const { map = [], regions = [], table = [], check = [], meshes = [], nowhere = [] } = routes;
  offer(
    files.filter(({ kind }) => kind === "meshes" || kind === "package"),
    needs,
  );
  if (map.length === 0 && !meshes.every((file) => isNeeded(file, needs))) {
    note(`A map that needs them will take its meshes from ${counted(meshes.length, "package")}.`);
  }
  const unopened = routes["game's map"];
  if (unopened) note(`Its ${unopened.length} maps were not opened, so drop the one that you want.`);
  if (nowhere.length > 0) {
    const names = listed(nowhere.map(({ name }) => baseName(name)));
    note(
      `Passed over ${counted(nowhere.length, "file")} that ${isOnMap ? "Map" : "Check"} has no use for: ${names}.`,
    );
  }

  const [forCheck, forTable] = [await read(check), await read(table)];
  // A file's old self must not go on running in the other part.
  const scripts = forTable.filter(isScript);
  if (hasOldSelfInCheck(scripts)) await openInCheck(scripts);
  if (hasOldSelfInTable(forCheck)) await openTable(forCheck);

  const isInCheck = forCheck.length > 0 && (await openInCheck(forCheck));
  const inMap = [
    forTable.length > 0 && (await openTable(forTable)),
    await openRegions(await read(regions)),
    await openLevels(await read(map)),
  ];
  const isInMap = inMap.includes(true);
  if (isInMap && isInCheck) note("The script is under Check, and the rest is under Map.");
  if (isInMap || isInCheck) part.value = isInMap && (isOnMap || !isInCheck) ? "Map" : "Check";
}

function note(text: string): void {
  notify(remark("note", text));
}
