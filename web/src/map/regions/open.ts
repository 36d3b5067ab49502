// Taking in a regions file that is dropped.

import { act } from "../../shared/actions";
import { notify, remark } from "../../shared/notices";
import { baseName, isInFolder } from "../../shared/paths";
import { listed } from "../../shared/words";
import type { Upload } from "../../worker/types";
import { runner } from "../sources";
import { ownRegions, putAwayExample, startWith } from "./text";

/** Whether one was opened. */
export async function openRegions(uploads: Upload[]): Promise<boolean> {
  const passedOver: string[] = [];
  let opened: Upload | undefined;
  for (const upload of uploads) {
    const text = opened ? undefined : await regionsIn(upload);
    if (text !== undefined) take((opened = upload).name, text);
    else if (opened || isInFolder(upload.name)) passedOver.push(upload.name);
    else
      notify(
        ...(await runner.run("Reading the regions", (jobs) => jobs.listPlanes([upload]))).messages,
      );
  }
  if (passedOver.length > 0) {
    const reason = opened
      ? "only one regions file is open at a time"
      : "no region can be read there";
    notify(remark("warning", `Passed over ${listed(passedOver)}, since ${reason}.`));
  }
  return opened !== undefined;
}

/** A file that lacks only its maps is of use. One with no entry to show would only cost the present regions. */
function regionsIn(upload: Upload): Promise<string | undefined> {
  return runner.run("Reading the regions", async (jobs) => {
    const { text = "" } = await jobs.decode(upload);
    const { entries } = await jobs.listRegions({ maps: [], name: upload.name, text });
    return entries?.length ? text.replaceAll("\r\n", "\n") : undefined;
  });
}

/** Regions that are in no file are not replaced unasked. */
function take(path: string, text: string): void {
  putAwayExample();
  const old = ownRegions.value;
  const replace = (): void => startWith({ name: baseName(path), path, text, saved: text });
  if (old.text.trim() === "" || old.text === text) return replace();
  if (old.text === old.saved) {
    replace();
    return notify(remark("note", `${path} has replaced the regions of ${old.name}.`));
  }
  const offer = { label: "Lose them, and open it", take: () => void act(replace) };
  notify(
    remark(
      "warning",
      `${path} was not opened, since you have regions here that are not saved.`,
      offer,
    ),
  );
}
