import { act } from "../shared/actions";
import { download } from "../shared/download";
import { game } from "../shared/game";
import { notifyOn, remark } from "../shared/notices";
import { baseName } from "../shared/paths";
import { pageRunner } from "../worker/runner";
import type { Draft } from "../worker/types";
import { checkRunner } from "./findings";
import { draftOf, drafts, shownFile } from "./project";

export async function downloadShown(): Promise<void> {
  if (!shownFile.value) return;
  const draft = draftOf(shownFile.value);
  await unlessGarbling([draft], async () => {
    const { name, bytes } = await pageRunner.run("Saving", (jobs) => jobs.saved(draft));
    download(baseName(name), bytes.slice());
  });
}

export async function downloadChanged(): Promise<void> {
  const changed = drafts.value.filter(({ edit }) => edit);
  await unlessGarbling(changed, async () => {
    const bytes = await pageRunner.run("Saving", (jobs) => jobs.zipOfDrafts(changed));
    download("changed.zip", bytes.slice());
  });
}

export async function downloadFindings(): Promise<void> {
  const json = await checkRunner.run("Checking", (jobs) =>
    jobs.findingsAsJson(drafts.value, game.value),
  );
  download("findings.json", json);
}

/** A file does not say which code page it is in, so only the user can allow its letters to be written anew. */
async function unlessGarbling(saving: Draft[], save: () => Promise<void>): Promise<void> {
  const [misfit] = await pageRunner.run("Saving", (jobs) => jobs.misfits(saving));
  notifyOn("download", []);
  if (!misfit) return save();
  const text = `Nothing was downloaded, since ${misfit.name} seems to be in a code page that lacks “${misfit.letter}”. Take that letter out, or if all the other letters look right in the editor, save the file as UTF-16.`;
  const asked = drafts.value;
  const offer = {
    label: "Download as UTF-16",
    take: () => void act(save),
    isOpen: () => drafts.value === asked,
  };
  notifyOn("download", [remark("error", text, offer)]);
}
