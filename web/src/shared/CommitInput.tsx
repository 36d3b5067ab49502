import type { JSX } from "preact";
import { useRef } from "preact/hooks";

type Commit = (typed: string) => void | Promise<void>;

interface Props {
  value: string;
  onCommit: Commit;
  "aria-label"?: string;
  class?: string;
  placeholder?: string;
  readOnly?: boolean;
  isNumber?: boolean;
}

/** What is typed counts once the field is left, or Enter is pressed. If it is refused, the value comes back. */
export function CommitInput({ value, onCommit, isNumber, ...attributes }: Props): JSX.Element {
  // While the user types, the field stays theirs, and is about what it was about at their first key.
  const typingFor = useRef<Commit>(undefined);
  const follow = (input: HTMLInputElement | null): void => {
    if (!input || input.defaultValue === value) return;
    input.defaultValue = value;
    if (!typingFor.current) input.value = value;
  };
  const commit = async (input: HTMLInputElement): Promise<void> => {
    const send = typingFor.current ?? onCommit;
    typingFor.current = undefined;
    await send(input.value.trim());
    if (!typingFor.current) input.value = input.defaultValue;
  };
  const common = {
    ...attributes,
    ref: follow,
    onInput: () => (typingFor.current ??= onCommit),
    onChange: (event: { currentTarget: HTMLInputElement }) => void commit(event.currentTarget),
    onBlur: () => (typingFor.current = undefined),
  };
  return isNumber ? (
    <input {...common} type="number" step="any" />
  ) : (
    <input {...common} spellcheck={false} />
  );
}
