// What a click does to the regions. Each change becomes an edit of the text.

import { redo, undo } from "@codemirror/commands";
import { computed, signal } from "@preact/signals";
import type { Cuboid, Edit, Shape } from "../../../generated/uplane";
import { act } from "../../shared/actions";
import { game } from "../../shared/game";
import { notifyOn, remark } from "../../shared/notices";
import { folderOf, rootOf } from "../../shared/paths";
import { runner, shown, showsExample } from "../sources";
import { entries, listing, type Numbered, selected } from "./listing";
import { editor, ownRegions, regionsFile, replaceRegions } from "./text";

const waiting = signal(0);

let refusals = 0;

/** A download that was asked for with a change still to come is not wanted without it. */
export function afterChanges(download: () => void | Promise<void>): void {
  const before = refusals;
  const text = "Nothing was downloaded, since the change before it was refused.";
  void act(() => (refusals === before ? download() : notifyOn("download", [remark("note", text)])));
}

/** Whether the text still lacks a change that the user has asked for. */
export const isChanging = computed(() => waiting.value > 0);

async function inTurn(work: () => unknown): Promise<void> {
  waiting.value++;
  await act(async () => {
    await work();
    await listing.settled();
  });
  waiting.value--;
}

/** `targets` are entries as the user saw them. The edit is given the numbers that they have by its turn. */
function change(targets: Numbered[], edit: (numbers: number[]) => Edit): Promise<void> {
  const [seen, wasExample] = [entries.value, showsExample.value];
  const apply = async (): Promise<void> => {
    await listing.settled();
    const numbers = targets.map((target) => numberOf(target, seen));
    if (numbers.includes(-1) || showsExample.value !== wasExample) {
      return notifyOn("regions", [
        remark("warning", "The regions changed meanwhile, so that was not done."),
      ]);
    }
    const [before, asked] = [regionsFile.value, edit(numbers)];
    const { text, messages } = await runner.run("Changing the regions", (jobs) =>
      jobs.editRegions(before, asked, game.value),
    );
    // What was typed in the meantime must not be lost.
    if (before.text !== regionsFile.value.text) return apply();
    notifyOn("regions", messages);
    if (text === undefined) refusals++;
    if (text === undefined || text === before.text) return;
    const anchor = replaceRegions(text);
    if (targets.length === 0) editor.dispatch({ selection: { anchor }, scrollIntoView: true });
  };
  return inTurn(apply);
}

/** -1 if it has gone. A new name or size leaves every number as it was. */
function numberOf(target: Numbered, seen: Numbered[]): number {
  const now = entries.value;
  if (now.length === seen.length && now[target.number]?.shape === target.shape)
    return target.number;
  const essence = ({ name, shape, maps, cuboid }: Numbered): string =>
    JSON.stringify([name, shape, maps, cuboid]);
  return now.findIndex((entry) => essence(entry) === essence(target));
}

/** The shown map's path from the regions file, if the two came in one folder. */
function shownFile(): string {
  const [{ title = "", path = "" }, from = ""] = [shown.value ?? {}, ownRegions.value.path];
  if (showsExample.value || rootOf(from) !== rootOf(path)) return title;
  let [folder, up] = [folderOf(from), ""];
  while (!path.startsWith(folder)) [folder, up] = [folderOf(folder.slice(0, -1)), `${up}../`];
  const relative = up + path.slice(folder.length);
  // A bare name would be taken to lie beside the other maps.
  return relative === title && entries.value.some((entry) => entry.file?.match(/[/\\]/))
    ? `./${title}`
    : relative;
}

/** A wish that is telling, as a zone's name is, gives a region of the same name in every map. */
export function create(wish: string, isTelling: boolean, shape: Shape): Promise<void> {
  const file = shownFile();
  return change([], () => ({ create: { wish, isTelling, file, shape } }));
}

export function addTo(region: string, shape: Shape): Promise<void> {
  const file = shownFile();
  return change([], () => ({ add: { region, file, shape } }));
}

export function rename(targets: Numbered[], name: string): Promise<void> {
  return change(targets, (numbers) => ({ rename: { entries: numbers, name } }));
}

export function remove(target: Numbered): Promise<void> {
  return change([target], (numbers) => ({ remove: { entries: numbers } }));
}

export function setMaps(target: Numbered, maps: string[]): Promise<void> {
  return change([target], ([entry = 0]) => ({ setMaps: { entry, maps } }));
}

export function undoChange(): void {
  void inTurn(() => undo(editor));
}

export function redoChange(): void {
  void inTurn(() => redo(editor));
}

/** The selected box as the user is changing it, until the text has caught up. */
export const movedBox = signal<{ number: number; cuboid: Cuboid }>();

export const selectedBox = computed(() => {
  const entry = selected.value;
  if (!entry?.cuboid) return undefined;
  return {
    entry,
    cuboid: movedBox.value?.number === entry.number ? movedBox.value.cuboid : entry.cuboid,
  };
});

export async function reshape(target: Numbered, changes: (old: Cuboid) => Cuboid): Promise<void> {
  if (!target.cuboid) return;
  const cuboid = changes(
    movedBox.value?.number === target.number
      ? movedBox.value.cuboid
      : (entries.value[target.number]?.cuboid ?? target.cuboid),
  );
  const moved = { number: target.number, cuboid };
  movedBox.value = moved;
  await change([target], ([entry = 0]) => ({ reshape: { entry, cuboid } }));
  if (movedBox.value === moved) movedBox.value = undefined;
}
