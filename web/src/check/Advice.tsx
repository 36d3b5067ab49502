// Messages from running script, each with a button for what it advises.

import type { JSX } from "preact";
import type { ActorFields, Advice as Remedy, Message } from "../../generated/uplane";
import { act } from "../shared/actions";
import { Messages } from "../shared/Messages";
import { baseName } from "../shared/paths";
import { type Field, type Fields, isList } from "./Fields";
import { change, showsExample } from "./project";
import { holderOf } from "./shown";

/** A change to one field. */
interface Step {
  label: string;
  field: Field;
  edit: (lines: string[]) => string[];
}

function adding(label: string, field: Field, line: string): Step {
  const edit = (lines: string[]): string[] => [
    ...lines.filter((other) => isList(field) && other !== line),
    line,
  ];
  return { label, field, edit };
}

/** A name has a value of its own where one is usual, as in `Trail=None`. */
function assigning(verb: string, field: Field, name: string): Step {
  return name.includes("=")
    ? adding(`Add ${name}`, field, name)
    : adding(`${verb} ${name}`, field, `${name}=`);
}

function freeing(field: Field, name: string): Step {
  const edit = (lines: string[]): string[] =>
    lines.filter((line) => line.split("=")[0]?.trim() !== name);
  return { label: `Let ${name} vary`, field, edit };
}

/** Where no button can do it, this gives a sentence. */
function stepFor({ kind, name }: Remedy): Step | string {
  switch (kind) {
    case "addClass":
      return "If another class has it, drop its .uc or .u file on this page.";
    case "chooseClass":
      return adding(`Choose the class ${name}`, "class", name);
    case "chooseState":
      return adding(`Choose the state ${name}`, "state", name);
    case "chooseGame":
      return "Choose the game at the top.";
    case "set":
      return assigning("Set", "settings", name);
    case "setStandIn":
      return adding(`Set a variable to a ${name}`, "settings", `Variable=${name}(Name)`);
    case "stub":
      return assigning("Give the result of", "stubs", name);
    case "fix":
      return assigning("Give a value for", "fixed", name);
    case "unset":
      return freeing("settings", name);
    case "unstub":
      return freeing("stubs", name);
    case "unfix":
      return freeing("fixed", name);
    case "tryEachState":
      return "Compare once for each state that matters.";
    case "steer":
      return "Try more inputs, or lead there by setting a variable or fixing a parameter.";
  }
}

/** Makes the change, and leaves the user in its field to finish it. */
function take({ field, edit }: Step, { actor, setActor }: Fields, button: HTMLButtonElement): void {
  const lines = actor.value[field].split("\n").filter((line) => line.trim() !== "");
  setActor({ ...actor.value, [field]: edit(lines).join("\n") } satisfies ActorFields);
  const input = button.closest(".tool")?.querySelector<HTMLElement>(`[name=${field}]`);
  input?.closest("details")?.setAttribute("open", "");
  input?.focus();
}

/** Each is given once. */
export function Remedies({ advice, fields }: { advice: Remedy[]; fields: Fields }): JSX.Element {
  const steps = new Map(advice.map((remedy) => [remedy.kind + remedy.name, stepFor(remedy)]));
  return (
    <>
      {[...steps].map(([key, step]) =>
        typeof step === "string" ? (
          <p key={key} class="faint">
            {step}
          </p>
        ) : (
          fields.shown.includes(step.field) && (
            <button
              key={key}
              type="button"
              onClick={(event) => take(step, fields, event.currentTarget)}
            >
              {step.label}
            </button>
          )
        ),
      )}
    </>
  );
}

/** `broken` names the sources that keep all the others from running. */
export function Advice({
  messages,
  broken = [],
  fields,
}: {
  messages: Message[];
  broken?: string[];
  fields: Fields;
}): JSX.Element {
  const under = ({ advice, severity, file }: Message): JSX.Element => (
    <>
      <Remedies advice={advice} fields={fields} />
      {severity === "error" && broken.includes(file) && <Broken source={file} />}
    </>
  );
  return <Messages messages={messages} under={under} />;
}

function Broken({ source }: { source: string }): JSX.Element {
  const upload = holderOf(source);
  return (
    <>
      <p class="faint">
        Nothing runs until this is mended, since another function could run in the place of one of
        its own.
      </p>
      {upload && !upload.isAside && !showsExample.value && (
        <button type="button" onClick={() => void act(() => change(upload, { isAside: true }))}>
          Go on without {baseName(upload.name)}
        </button>
      )}
    </>
  );
}
