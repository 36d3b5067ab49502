import type { JSX } from "preact";
import { act } from "../shared/actions";
import { ExampleButton } from "../shared/Example";
import { Search } from "./Search";
import { close, shown, shownTitle, showsExample, sources } from "./sources";
import { chosenMode, isAvailable, mode, MODES } from "./view/settings";

export function Toolbar(): JSX.Element {
  const source = shown.value;
  return (
    <div class="toolbar">
      <select
        aria-label="File"
        value={source?.title}
        onChange={(event) => (shownTitle.value = event.currentTarget.value)}
      >
        {sources.value.map(({ title }) => (
          <option key={title} value={title}>
            {title}
          </option>
        ))}
      </select>
      <button
        disabled={!source || showsExample.value}
        aria-label="Close this file"
        title="Close this file"
        onClick={() => source && void act(() => close(source))}
      >
        ×
      </button>
      <span role="group" aria-label="Way of looking">
        {MODES.map((name) => (
          <button
            key={name}
            aria-pressed={name === mode.value}
            disabled={!isAvailable(name)}
            title={
              name === "3D" && source?.isLevel && !isAvailable(name)
                ? "This browser has no WebGL"
                : undefined
            }
            onClick={() => (chosenMode.value = name)}
          >
            {name}
          </button>
        ))}
      </span>
      {mode.value !== "Table" && <Search />}
      <ExampleButton shows={showsExample} />
    </div>
  );
}
