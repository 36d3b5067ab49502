import type { JSX } from "preact";
import type { Point } from "../../generated/uplane";
import { CommitInput } from "../shared/CommitInput";

interface NumberProps {
  label: string;
  value: number;
  onChange: (value: number) => void | Promise<void>;
}

export function NumberField({ label, value, onChange }: NumberProps): JSX.Element {
  return (
    <CommitInput
      isNumber
      aria-label={label}
      value={String(Number(value.toFixed(3)))}
      onCommit={(typed) => (typed === "" ? undefined : onChange(Number(typed)))}
    />
  );
}

interface PointProps {
  label: string;
  value: Point;
  onChange: (axis: number, value: number) => void | Promise<void>;
}

export function PointFields({ label, value, onChange }: PointProps): JSX.Element {
  return (
    <div class="numbers">
      <span>{label}</span>
      {value.map((member, axis) => (
        <NumberField
          key={axis}
          label={`${label} ${"XYZ".charAt(axis)}`}
          value={member}
          onChange={(typed) => onChange(axis, typed)}
        />
      ))}
    </div>
  );
}
