// The regions file. Its text is the only record of the regions, so the editor's history undoes any change.

import { isolateHistory, redoDepth, undoDepth } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { EditorState } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import { kept } from "../../kept/kept";
import { editorBasics } from "../../shared/editor";
import { examplePutAway } from "../../shared/Example";
import { notify } from "../../shared/notices";
import type { RegionsWithMaps } from "../../worker/types";
import { EXAMPLE_REGIONS } from "../example";
import { maps, showsExample } from "../sources";

const REGIONS = v.object({
  name: v.string(),
  text: v.string(),
  /** That of the file, in the folder that was dropped. */
  path: v.optional(v.string()),
  /** The text as it was last opened or downloaded. */
  saved: v.optional(v.string()),
});

export const ownRegions = kept("map.regions", REGIONS, { name: "Regions.toml", text: "" });
export const exampleText = kept("map.exampleRegions", v.string(), EXAMPLE_REGIONS.text);

export const regionsFile = computed<RegionsWithMaps>(() => {
  const { name, text } = showsExample.value
    ? { ...EXAMPLE_REGIONS, text: exampleText.value }
    : ownRegions.value;
  return { maps: maps.value, name, text };
});

/** The entry on this line is the one that is selected. */
export const cursorLine = signal(1);
export const history = signal({ canUndo: false, canRedo: false });

function follow(state: EditorState): void {
  history.value = { canUndo: undoDepth(state) > 0, canRedo: redoDepth(state) > 0 };
  cursorLine.value = state.doc.lineAt(state.selection.main.head).number;
}

function newState(doc: string, keep: (text: string) => void): EditorState {
  const listener = EditorView.updateListener.of(({ state, docChanged }) => {
    if (docChanged) keep(state.doc.toString());
    follow(state);
  });
  const hint = placeholder("The regions that you add appear here, as text that you can edit.");
  const extensions = [
    editorBasics("Regions file"),
    StreamLanguage.define(toml),
    EditorView.lineWrapping,
    hint,
    listener,
  ];
  return EditorState.create({ doc, extensions });
}

function keepOwn(text: string): void {
  ownRegions.value = { ...ownRegions.peek(), text };
}

/** The example and the user's own regions each have their own history. */
const states = {
  example: newState(exampleText.peek(), (text) => (exampleText.value = text)),
  own: newState(ownRegions.peek().text, keepOwn),
};

export const editor = new EditorView();
let inEditor: keyof typeof states | undefined;

showsExample.subscribe((shows) => {
  if (inEditor) states[inEditor] = editor.state;
  inEditor = shows ? "example" : "own";
  editor.setState(states[inEditor]);
  follow(editor.state);
});

export function putAwayExample(): void {
  if (showsExample.value && exampleText.value !== EXAMPLE_REGIONS.text) notify(examplePutAway());
  showsExample.value = false;
}

/** Another file has a history of its own, or Undo would bring old regions back under its name. */
export function startWith(regions: v.InferOutput<typeof REGIONS>): void {
  putAwayExample();
  if (regions.text !== ownRegions.value.text) editor.setState(newState(regions.text, keepOwn));
  ownRegions.value = regions;
  follow(editor.state);
}

export function noteSaving(): void {
  if (!showsExample.value) ownRegions.value = { ...ownRegions.value, saved: ownRegions.value.text };
}

export function goToLine(number: number): void {
  const { doc } = editor.state;
  const anchor = doc.line(Math.min(number, doc.lines)).from;
  editor.dispatch({
    selection: { anchor },
    effects: EditorView.scrollIntoView(anchor, { y: "start" }),
  });
}

/** Only the part that differs is replaced, so that the cursor and the scrolling stay. It gives where that ends. */
export function replaceRegions(text: string): number {
  const [before, after] = [editor.state.doc.toString(), editor.state.toText(text).toString()];
  const shortest = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < shortest && before[from] === after[from]) from++;
  while (from + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const insert = after.slice(from, after.length - tail);
  const [line, lineCount] = [cursorLine.peek(), editor.state.doc.lines];
  editor.dispatch({
    changes: { from, to: before.length - tail, insert },
    annotations: isolateHistory.of("full"),
  });
  // A new name may change lines on both sides of the selected entry.
  if (editor.state.doc.lines === lineCount && cursorLine.peek() !== line) goToLine(line);
  return from + insert.trimEnd().length;
}
