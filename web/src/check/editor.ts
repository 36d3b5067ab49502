// The editor, which shows one text at a time and remembers what can be undone in each.

import { isolateHistory, undo, undoDepth } from "@codemirror/commands";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Text } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { effect, signal, untracked } from "@preact/signals";
import type { Finding, Message, TextFix, TextPlace } from "../../generated/uplane";
import { editorBasics, underline } from "../shared/editor";
import { unrealScript } from "../shared/unrealscript";
import { doubts } from "./comparing";
import { report, shownFindings } from "./findings";
import { edits, files, setEdit } from "./project";
import { contents, type Shown, shown, shownText, showSource } from "./shown";

export const view = new EditorView();
export const canUndo = signal(false);

/** The texts that have been shown, by the id of their file. */
const states = new Map<string, EditorState>();
let inView: Shown | undefined;

function newState({ upload, givenText, classes }: Shown, text: string): EditorState {
  const keepChanges = EditorView.updateListener.of(({ docChanged, state }) => {
    if (!docChanged) return;
    const text = state.doc.toString();
    const edit = edits.value[upload.id];
    if (text !== (edit?.text ?? givenText)) {
      setEdit(upload.id, text === givenText ? undefined : { ...edit, text });
    }
    canUndo.value = undoDepth(state) > 0;
  });
  return EditorState.create({
    doc: lines(text),
    extensions: [
      editorBasics("Script"),
      upload.kind === "config" ? [] : unrealScript,
      lintGutter(),
      EditorView.lineWrapping,
      classes
        ? EditorState.readOnly.of(true)
        : [keepChanges, placeholder("Paste your script here.")],
    ],
  });
}

/** CodeMirror would end a line at a stray CR too, and so count lines as the library does not. */
function lines(text: string): Text {
  return Text.of(text.split("\n"));
}

function switchTo(next: Shown, text: string): void {
  if (inView && !inView.classes) states.set(inView.upload.id, view.state);
  for (const id of states.keys()) {
    if (!files.value.some((file) => file.id === id)) states.delete(id);
  }
  view.setState(states.get(next.upload.id) ?? newState(next, text));
  view.dispatch({ scrollIntoView: true });
  canUndo.value = undoDepth(view.state) > 0;
  inView = next;
}

/** What both texts start with is left alone, so that the view stays where it is. */
function replaceWith(text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  let from = 0;
  while (old[from] === text[from]) from++;
  const changes = { from, to: old.length, insert: lines(text.slice(from)) };
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
}

export function fixLabel(fix: TextFix): string {
  return fix.isCertain ? "Fix" : "Fix (a guess)";
}

export function applyFix(fix: TextFix): void {
  if (!report.current.value || !shown.value) return;
  const at = ({ line, offset }: TextPlace): number => view.state.doc.line(line).from + offset;
  const changes = fix.edits.map(({ from, to, insert }) => ({ from: at(from), to: at(to), insert }));
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
  view.focus();
}

function marks({ message, fix }: Finding): Diagnostic[] {
  const mark = underline(view.state.doc, message);
  const actions = fix && [{ name: fixLabel(fix), apply: () => applyFix(fix) }];
  return mark ? [{ ...mark, actions }] : [];
}

export async function goTo(message: Message): Promise<void> {
  await showSource(message.file);
  const mark = underline(view.state.doc, message);
  if (!mark) return;
  const from = Math.min(mark.from, mark.to);
  const effects = EditorView.scrollIntoView(from, { y: "center" });
  view.dispatch({ selection: { anchor: from, head: mark.to }, effects });
  await focusEditor();
}

/** Once the file that is to be shown is there. */
export async function focusEditor(): Promise<void> {
  await contents.settled();
  // The editor takes no focus until it has been drawn.
  await new Promise(requestAnimationFrame);
  view.focus();
}

export function undoInEditor(): void {
  undo(view);
  view.focus();
}

effect(() => {
  const [next, text] = [shown.value, shownText.value];
  // Until the findings are current again, the editor moves the old marks along with the text.
  const findings = report.current.value && shownFindings.value;
  const unproven = doubts.value.filter(({ file }) => file === next?.name);
  if (!next) return;
  untracked(() => {
    if (next !== inView) switchTo(next, text);
    replaceWith(text);
    if (!findings) return;
    const all = [...findings, ...unproven.map((message) => ({ message }))];
    view.dispatch(setDiagnostics(view.state, all.flatMap(marks)));
  });
});
