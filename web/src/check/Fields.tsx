// The fields that "Work out" and "Compare" share.

import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import type { ActorFields } from "../../generated/uplane";

export type Field = keyof ActorFields;

/** Those of one tool. */
export interface Fields {
  actor: ReadonlySignal<ActorFields>;
  setActor: (actor: ActorFields) => void;
  /** Those that the user can see. */
  shown: Field[];
}

const FIELDS: Record<Field, { label: string; example: string }> = {
  class: { label: "Class", example: "the one that is shown" },
  state: { label: "State", example: "the auto state" },
  settings: { label: "Variables to set", example: "Velocity=(X=100,Z=-50)" },
  stubs: { label: "Results of game calls", example: "FRand=0.5" },
  fixed: { label: "Fixed parameters", example: "Damping=1" },
};

/** A list has a line for each name and value. */
export function isList(field: Field): boolean {
  return field !== "class" && field !== "state";
}

export function ActorField({
  fields: { actor, setActor },
  field,
}: {
  fields: Fields;
  field: Field;
}): JSX.Element {
  const { label, example } = FIELDS[field];
  const value = actor.value[field];
  const common = {
    name: field,
    value,
    spellcheck: false,
    onInput: (event: { currentTarget: { value: string } }): void => {
      setActor({ ...actor.value, [field]: event.currentTarget.value });
    },
  };
  return (
    <label class="field">
      {label}
      {isList(field) ? (
        <textarea {...common} placeholder={`such as ${example}`} rows={value.split("\n").length} />
      ) : (
        <input {...common} placeholder={example} />
      )}
    </label>
  );
}

export function NumberField({
  label,
  value,
  range: [min, max],
  onChange,
}: {
  label: string;
  value: number;
  range: [number, number];
  onChange: (value: number) => void;
}): JSX.Element {
  // The form is not sent while the field has anything else.
  const change = (input: HTMLInputElement): void => {
    if (input.validity.valid) onChange(input.valueAsNumber);
  };
  return (
    <label class="field">
      {label}
      <input
        type="number"
        required
        min={min}
        max={max}
        defaultValue={String(value)}
        onInput={(event) => change(event.currentTarget)}
      />
    </label>
  );
}

export const SEEDS: [number, number] = [0, 2 ** 32 - 1];
