import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import * as v from "valibot";
import type { HelperScript } from "../../../generated/uplane";
import { CopyButton } from "../../shared/CopyButton";
import { kept } from "../../kept/kept";
import { Mounted } from "../../shared/Mounted";
import { catalogue, chosen, script, ticked } from "./choice";
import { newReader, show } from "./reader";

interface Form {
  title: string;
  copyLabel: string;
  text: string;
}

const wantedForm = kept("helpers.form", v.string(), "The class");

function formsOf({ functions, package: sources }: HelperScript): Form[] {
  const [helpers, selfTest] = sources?.classes ?? [];
  const forms = [
    helpers && { title: "The class", copyLabel: "Copy the class", text: helpers.text },
    { title: "Only the functions", copyLabel: "Copy the functions", text: functions },
    selfTest && { title: "The self-test", copyLabel: "Copy the self-test", text: selfTest.text },
  ];
  return forms.filter((form) => form !== undefined);
}

export function ScriptText(): JSX.Element {
  const reader = useMemo(newReader, []);
  const forms = script.latest.value ? formsOf(script.latest.value) : [];
  const form = forms.find(({ title }) => title === wantedForm.value) ?? forms[0];
  const text = form?.text ?? "";
  const choice = chosen.value;
  const declaration = catalogue.value?.find(({ name }) => name === choice?.name)?.declaration;
  useEffect(() => show(reader, text, declaration), [reader, text, declaration, choice]);
  return (
    <section class="script" aria-label="Script">
      <div class="row">
        {forms.map(({ title }) => (
          <button
            key={title}
            aria-pressed={title === form?.title}
            onClick={() => (wantedForm.value = title)}
          >
            {title}
          </button>
        ))}
        <span class="faint">
          {form?.title === "Only the functions" && "Paste them into a class of your own."}
          {catalogue.value && ticked().length === 0 && "Tick a helper to see its script."}
        </span>
        {form && (
          <CopyButton text={form.text} label={form.copyLabel} disabled={!script.current.value} />
        )}
      </div>
      <Mounted element={reader.dom} class="editor" />
    </section>
  );
}
