import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { failure, notify } from "./notices";

export function CopyButton({
  text,
  label = "Copy",
  disabled,
}: {
  text: string;
  label?: string;
  disabled?: boolean;
}): JSX.Element {
  const copied = useSignal<string | undefined>(undefined);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    copied.value = text;
  };
  return (
    <button
      disabled={disabled}
      onClick={() => void copy().catch((cause) => notify(failure(cause)))}
      onBlur={() => (copied.value = undefined)}
    >
      {copied.value === text ? "Copied" : label}
    </button>
  );
}
