import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { forgetEverything } from "../kept/storage";
import { act } from "../shared/actions";
import { chosenFiles } from "../shared/dropped";
import { chosenGame, game, games } from "../shared/game";
import { PARTS, part } from "../shared/part";
import { open } from "./open";

function startAfresh(): void {
  const question =
    "This makes the browser forget your files, regions, edits and choices. Start afresh?";
  if (confirm(question)) void act(forgetEverything);
}

export function Header(): JSX.Element {
  return (
    <header>
      <h1>uplane</h1>
      <nav aria-label="Parts">
        {PARTS.map((name) => (
          <button key={name} aria-pressed={name === part.value} onClick={() => (part.value = name)}>
            {name}
          </button>
        ))}
      </nav>
      <label class="game">
        Game
        <select
          value={game.value}
          onChange={(event) => (chosenGame.value = event.currentTarget.value)}
        >
          {games.value?.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <OpenButton label="Open files…" isForFolder={false} />
      <OpenButton label="Open a folder…" isForFolder={true} />
      <button onClick={startAfresh}>Start afresh…</button>
    </header>
  );
}

function OpenButton({ label, isForFolder }: { label: string; isForFolder: boolean }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const choose = (chooser: HTMLInputElement): void => {
    open(chosenFiles(chooser.files));
    // Choosing the same file again must count as a change.
    chooser.value = "";
  };
  const click = (): void => {
    if (!input.current) return;
    input.current.webkitdirectory = isForFolder;
    input.current.click();
  };
  return (
    <>
      <button onClick={click}>{label}</button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={(event) => choose(event.currentTarget)}
      />
    </>
  );
}
