import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Landmark } from "../../generated/uplane";
import { pickLandmark, titleOf } from "./picked";
import { model } from "./sources";
import { lookAt } from "./view/camera";
import { cutJustAbove } from "./view/settings";

const MAX_RESULTS = 50;

/** What says most about a place comes first. */
const ORDER: Landmark["kind"][] = [
  "flag",
  "objective",
  "place",
  "zone",
  "weapon",
  "start",
  "actor",
  "unread",
  "path",
  "brush",
];

function search(landmarks: Landmark[], typed: string): Landmark[] {
  const words = typed.toLowerCase().split(/\s+/);
  const fits = ({ name, label = "", nickname, detail, kind }: Landmark): boolean =>
    words.every((word) =>
      `${name} ${label} ${nickname} ${detail} ${kind}`.toLowerCase().includes(word),
    );
  const rank = ({ name, kind }: Landmark): number =>
    name.toLowerCase() === typed.trim().toLowerCase() ? -1 : ORDER.indexOf(kind);
  return landmarks.filter(fits).sort((a, b) => rank(a) - rank(b));
}

export function Search(): JSX.Element {
  const [typed, active, isOpen] = [useSignal(""), useSignal(0), useSignal(false)];
  const all = isOpen.value ? search(model.value?.landmarks ?? [], typed.value) : [];
  const results = all.slice(0, MAX_RESULTS);

  const choose = (landmark: Landmark | undefined): void => {
    if (!landmark) return;
    isOpen.value = false;
    lookAt([landmark.location]);
    pickLandmark(landmark);
    cutJustAbove(landmark.location[2]);
  };
  const open = (text: string): void => {
    [typed.value, active.value, isOpen.value] = [text, 0, true];
  };
  const press = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter") choose(results[active.value]);
    if (event.key === "Escape") isOpen.value = false;
    if (step === undefined) return;
    event.preventDefault();
    if (isOpen.value) active.value = Math.max(0, Math.min(results.length - 1, active.value + step));
    else open(typed.value);
  };

  return (
    <div class="search">
      <input
        role="combobox"
        aria-label="Find"
        aria-expanded={isOpen.value}
        aria-controls="found"
        aria-activedescendant={isOpen.value ? `found-${active.value}` : undefined}
        placeholder="Find a flag, weapon, place or brush"
        value={typed}
        onInput={(event) => open(event.currentTarget.value)}
        onClick={() => open(typed.value)}
        onKeyDown={press}
        onBlur={() => (isOpen.value = false)}
      />
      <ul
        id="found"
        role="listbox"
        tabIndex={-1}
        hidden={!isOpen.value}
        onMouseDown={(event) => event.preventDefault()}
      >
        {results.map((landmark, index) => (
          <li
            key={index}
            id={`found-${index}`}
            role="option"
            aria-selected={index === active.value}
            ref={(item) => {
              if (index === active.value) item?.scrollIntoView({ block: "nearest" });
            }}
            onClick={() => choose(landmark)}
          >
            {titleOf(landmark)} <span class="faint">{landmark.detail}</span>
          </li>
        ))}
        {all.length > results.length && (
          <li class="faint">and {all.length - results.length} more</li>
        )}
        {all.length === 0 && <li class="faint">Nothing in this map has that name.</li>}
      </ul>
    </div>
  );
}
