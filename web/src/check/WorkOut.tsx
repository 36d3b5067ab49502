import type { JSX } from "preact";
import type { Made, WorkedOut } from "../../generated/uplane";
import { download } from "../shared/download";
import { Advice } from "./Advice";
import { OnDemandForm } from "./OnDemandForm";
import { ActorField, type Fields, NumberField, SEEDS } from "./Fields";
import { helperNames, shownFunctions } from "./tools";
import {
  actor,
  borrowed,
  expression,
  float,
  makingVectors,
  setActor,
  setExpression,
  vectorFields,
  vectorFunction,
  workingOut,
} from "./workingOut";

const FIELDS: Fields = { actor, setActor, shown: ["class", "state", "settings", "stubs"] };

export function WorkOut(): JSX.Element {
  const sendOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    void workingOut.run();
  };
  return (
    <>
      {borrowed.value && (
        <p class="row">
          This call is from Compare.
          <button onClick={() => (borrowed.value = undefined)}>Back to your own</button>
        </p>
      )}
      <OnDemandForm
        work={workingOut}
        verb="Work it out"
        outcome={(result) => <Result {...result} />}
      >
        <label class="field">
          Expression
          <textarea
            rows={2}
            spellcheck={false}
            value={expression.value}
            onInput={(event) => setExpression(event.currentTarget.value)}
            onKeyDown={sendOnEnter}
          />
        </label>
        <div class="pair">
          <ActorField fields={FIELDS} field="class" />
          <ActorField fields={FIELDS} field="state" />
        </div>
        <ActorField fields={FIELDS} field="settings" />
        <ActorField fields={FIELDS} field="stubs" />
        <label>
          <input
            type="checkbox"
            checked={float.value === "x87"}
            onChange={(event) => (float.value = event.currentTarget.checked ? "x87" : "single")}
          />
          Round as the old UT99 451 does
        </label>
      </OnDemandForm>
      <details>
        <summary>Test vectors</summary>
        <Vectors />
      </details>
    </>
  );
}

function Result({ class: own, lines, log, messages, broken }: WorkedOut): JSX.Element {
  return (
    <>
      {own !== undefined && (
        <p>
          This ran in the class <b>{own}</b>.
        </p>
      )}
      {lines && (
        <output aria-label="Result">
          {lines.length > 0 ? (
            <pre>{lines.join("\n")}</pre>
          ) : (
            "It gives no value, and changes nothing."
          )}
        </output>
      )}
      <Advice messages={messages} broken={broken} fields={FIELDS} />
      {log.length > 0 && (
        <pre class="log" tabIndex={0} role="log" aria-label="Log">
          {log.join("\n")}
        </pre>
      )}
    </>
  );
}

function Vectors(): JSX.Element {
  const fields = vectorFields.value;
  const change = (changes: Partial<typeof fields>): void => {
    vectorFields.value = { ...vectorFields.value, ...changes };
  };
  const save = ({ text, called }: Made & { called: string }): void => {
    if (text !== undefined) download(`${called}.jsonl`, text);
  };
  const names = new Set([
    ...shownFunctions.value.map(({ name }) => name),
    ...(helperNames.value ?? []),
  ]);
  return (
    <OnDemandForm
      work={makingVectors}
      verb="Download test vectors"
      onDone={save}
      outcome={({ messages }) => <Advice messages={messages} fields={FIELDS} />}
    >
      <p class="faint">
        Many calls of one function, each with its result, to test a port against. The fields above
        count here too.
      </p>
      <label class="field">
        Function to call
        <input
          list="check-functions"
          spellcheck={false}
          placeholder={vectorFunction.value}
          value={fields.name}
          onInput={(event) => change({ name: event.currentTarget.value })}
        />
      </label>
      <datalist id="check-functions">
        {[...names].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <ActorField fields={FIELDS} field="fixed" />
      <div class="pair">
        <NumberField
          label="Calls"
          value={fields.count}
          range={[1, 100_000]}
          onChange={(count) => change({ count })}
        />
        <NumberField
          label="Seed"
          value={fields.seed}
          range={SEEDS}
          onChange={(seed) => change({ seed })}
        />
      </div>
    </OnDemandForm>
  );
}
