// CodeMirror, as every part uses it.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension, Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Message } from "../../generated/uplane";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.atom, tags.bool], color: "var(--keyword)" },
  { tag: tags.typeName, color: "var(--accent)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: tags.number, color: "var(--warning)" },
  { tag: tags.comment, color: "var(--faint)" },
]);

/** The tab key is left alone, so that it leads out of the editor. */
export function editorBasics(label: string): Extension {
  return [
    lineNumbers(),
    history(),
    highlightSpecialChars(),
    syntaxHighlighting(colours),
    keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap, ...searchKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}

/** Where a message about that text points, if it points anywhere in it. */
export function underline(text: Text, message: Message): Diagnostic | undefined {
  if (message.line === undefined || message.line > text.lines) return undefined;
  const line = text.line(message.line);
  const whole = { column: line.text.search(/\S|$/) + 1, marked: line.text.trim() };
  const { column, marked } = message.quote ?? whole;
  const from = line.from + [...line.text].slice(0, column - 1).join("").length;
  return {
    from,
    to: Math.min(from + marked.length, line.to),
    severity: message.severity === "note" ? "info" : message.severity,
    source: message.code,
    message: message.help === undefined ? message.text : `${message.text}\nhelp: ${message.help}`,
  };
}
