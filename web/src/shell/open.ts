// Where a file goes when it is dropped on the page.

import type { Kind } from "../../generated/uplane";
import { openInCheck } from "../check/open";
import { openInMap, takePackages } from "../map/open";
import { isMeshPackage } from "../map/packages";
import { notices, notify, remark } from "../shared/notices";
import { part } from "../shared/part";
import { type Found, pageRunner, read } from "../shared/uploads";

const SCRIPT: Kind[] = ["script", "macros", "package", "config"];

/** Script is checked, unless it is dropped on the map to see its planes. Levels always go to the map. */
export async function open(listing: Found[] | Promise<Found[]>): Promise<void> {
  // A large folder takes a while to list, and the user may move on meanwhile.
  const isOnMap = part.value === "Map";
  const all = await pageRunner.run("Listing the files", async () => listing);
  if (all.length === 0) return;
  notices.value = [];
  const found = isOnMap || all.every(isMeshPackage) ? await takePackages(all) : all;
  if (found.length === 0) return;
  const uploads = await read(found, isOnMap ? [...SCRIPT, "level"] : SCRIPT);
  if (uploads.length === 0) {
    notify(remark("warning", "no-files", "That folder holds no file that this part reads."));
    return;
  }
  const toCheck = uploads.filter(({ kind }) => !isOnMap && [...SCRIPT, "unknown"].includes(kind));
  const toMap = uploads.filter((upload) => !toCheck.includes(upload));
  part.value = toCheck.length > 0 ? "Check" : "Map";
  if (toCheck.length > 0) await openInCheck(toCheck);
  if (toMap.length > 0) await openInMap(toMap);
}
