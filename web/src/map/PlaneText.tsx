import type { JSX } from "preact";

/** Such as 0.00000000000000012246064, which is all that rounding has left of a zero. */
const ALMOST_ZERO = /(?<==)-?0\.0{6}\d+/g;

/** A plane's literal, to be read. It breaks only between members. What is copied has every digit. */
export function PlaneText({ literal }: { literal: string }): JSX.Element {
  const tidy = literal.replace(ALMOST_ZERO, "0.0");
  return (
    <code class="plane-text" title={tidy === literal ? undefined : `To the last digit: ${literal}`}>
      {tidy !== literal && "≈"}
      {tidy
        .replace(/-0\.0(?=[,)])/g, "0.0")
        .split(/(?<=,)/)
        .map((member) => (
          <span key={member}>{member}</span>
        ))}
    </code>
  );
}
