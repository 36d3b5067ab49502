import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Compared } from "../../generated/uplane";
import { act } from "../shared/actions";
import { chosenFiles } from "../shared/dropped";
import { read, withKinds } from "../shared/uploads";
import { Advice, Remedies } from "./Advice";
import {
  actor,
  choices,
  choose,
  chooseOwn,
  comparing,
  ownFunction,
  source,
  sources,
  version,
  versions,
} from "./comparing";
import { goTo } from "./editor";
import { OnDemandForm } from "./OnDemandForm";
import { ActorField, type Fields, NumberField, SEEDS } from "./Fields";
import { openAside } from "./open";
import { showsExample } from "./project";
import { Prose } from "./Prose";
import { holderOf } from "./shown";
import { fullName, helperNames, shownFunctions } from "./tools";
import { workOutCall } from "./workingOut";

const FIELDS: Fields = {
  actor,
  setActor: (changed) => (actor.value = changed),
  shown: ["fixed", "settings", "stubs", "state"],
};

/** Drawing thousands would hold up typing. */
const MAX_DOUBTS = 50;

export function Compare(): JSX.Element {
  const { helper, cases, seed } = choices.value;
  return (
    <OnDemandForm work={comparing} verb="Compare them" outcome={(result) => <Report {...result} />}>
      <Choice
        label="Your function"
        options={shownFunctions.value.map(fullName)}
        value={ownFunction.value && fullName(ownFunction.value)}
        onChange={chooseOwn}
      />
      <SourceChoice />
      {source.value ? (
        <Choice
          label="Version"
          options={versions.value.map(fullName)}
          value={version.value && fullName(version.value)}
          onChange={(version) => choose({ version })}
        />
      ) : (
        <Choice
          label="Helper"
          options={helperNames.value ?? []}
          value={helper}
          onChange={(helper) => choose({ helper })}
        />
      )}
      <ActorField fields={FIELDS} field="fixed" />
      <details>
        <summary>Variables, state and inputs</summary>
        <ActorField fields={FIELDS} field="settings" />
        <ActorField fields={FIELDS} field="stubs" />
        <ActorField fields={FIELDS} field="state" />
        <div class="pair">
          <NumberField
            label="Inputs to try"
            value={cases}
            range={[1, 100_000_000]}
            onChange={(cases) => choose({ cases })}
          />
          <NumberField
            label="Seed"
            value={seed}
            range={SEEDS}
            onChange={(seed) => choose({ seed })}
          />
        </div>
      </details>
    </OnDemandForm>
  );
}

function Choice({
  label,
  options,
  value = "",
  onChange,
}: {
  label: string;
  options: string[];
  value: string | undefined;
  onChange: (value: string) => void;
}): JSX.Element {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.length === 0 && <option value="">There is none in this file</option>}
        {options.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function SourceChoice(): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const add = (input: HTMLInputElement): void => {
    const { found } = chosenFiles(input.files);
    input.value = "";
    void act(async () => {
      const added = await openAside(await read(await withKinds(found)));
      if (added) choose({ source: added.id, version: "" });
    });
  };
  return (
    <div class="beside">
      <label class="field">
        Compare it with
        <select
          value={source.value?.upload.id ?? ""}
          onChange={(event) => choose({ source: event.currentTarget.value, version: "" })}
        >
          <option value="">A helper</option>
          <optgroup label="Another version, in">
            {sources.value.map(({ upload }) => (
              <option key={upload.id} value={upload.id}>
                {upload.name}
              </option>
            ))}
          </optgroup>
        </select>
      </label>
      <button type="button" disabled={showsExample.value} onClick={() => chooser.current?.click()}>
        Add a version…
      </button>
      <input ref={chooser} type="file" hidden onChange={(event) => add(event.currentTarget)} />
    </div>
  );
}

function Report(compared: Compared & { ownSource: string; otherSource?: string }): JSX.Element {
  const { report, doubts, call, referenceCall, messages, broken, ownSource, otherSource } =
    compared;
  const verdict = call ? "different" : doubts.length > 0 ? "unproven" : "alike";
  return (
    <>
      {report !== undefined && (
        <output aria-label="Report" class={verdict}>
          <pre>{report}</pre>
        </output>
      )}
      <ul class="doubts" aria-label="Unproven lines">
        {doubts.slice(0, MAX_DOUBTS).map((doubt, index) => (
          <li key={index}>
            <button
              type="button"
              class="place"
              disabled={!holderOf(doubt.file)}
              onClick={() => void act(() => goTo(doubt))}
            >
              <span class="link">
                {doubt.line === undefined ? doubt.file : `${doubt.file}:${doubt.line}`}
              </span>
              : <Prose text={doubt.text} />
            </button>
          </li>
        ))}
        {doubts.length > MAX_DOUBTS && (
          <li>and {doubts.length - MAX_DOUBTS} more, which are marked in the editor</li>
        )}
      </ul>
      <div class="row">
        <Remedies advice={doubts.flatMap(({ advice }) => advice)} fields={FIELDS} />
        {call && (
          <button type="button" onClick={() => void act(() => workOutCall(call, ownSource))}>
            Work out this call
          </button>
        )}
        {referenceCall && otherSource && holderOf(otherSource) && (
          <button
            type="button"
            onClick={() => void act(() => workOutCall(referenceCall, otherSource))}
          >
            Work out the other version’s
          </button>
        )}
      </div>
      <Advice messages={messages} broken={broken} fields={FIELDS} />
    </>
  );
}
