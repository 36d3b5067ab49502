import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ListedHelper } from "../../../generated/uplane";
import { broughtBy, catalogue, chosen, isTicked, setTicked, ticked } from "./choice";

function matches({ name, group, description }: ListedHelper, filter: string): boolean {
  const text = `${name} ${group} ${description}`.toLowerCase();
  const words = filter.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word));
}

export function HelperList(): JSX.Element {
  const filter = useSignal("");
  const all = catalogue.value ?? [];
  const listed = all.filter((helper) => matches(helper, filter.value));
  const brought = all.filter((helper) => broughtBy(helper).length > 0).length;
  return (
    <section class="picker" aria-label="Choice of helpers">
      <div class="row">
        <input
          type="search"
          aria-label="Filter the helpers"
          placeholder="Filter, such as bounce"
          value={filter.value}
          onInput={(event) => (filter.value = event.currentTarget.value)}
        />
        <button disabled={listed.length === 0} onClick={() => setTicked(listed, true)}>
          {listed.length === all.length ? "All" : `Tick ${listed.length} shown`}
        </button>
        <button title="Untick every helper, shown or not" onClick={() => setTicked(all, false)}>
          None
        </button>
        <p class="faint count">
          {ticked().length} of {all.length} ticked
          {brought > 0 && `, and ${brought} more that they need`}
        </p>
      </div>
      {all.length > 0 && listed.length === 0 && <p class="faint">No helper matches that.</p>}
      <Groups listed={listed} />
      <Description helper={all.find(({ name }) => name === chosen.value?.name)} />
    </section>
  );
}

/** One stop for Tab: the tick box that last had the focus, or the first if that is not listed. */
function Groups({ listed }: { listed: ListedHelper[] }): JSX.Element {
  const lastFocused = useSignal("");
  const groups = [...Map.groupBy(listed, ({ group }) => group)];
  const names = listed.flatMap(({ group, name }) => [group, name]);
  const stop = names.includes(lastFocused.value) ? lastFocused.value : names[0];
  return (
    <div
      class="groups"
      role="toolbar"
      aria-orientation="vertical"
      aria-label="Helpers to tick"
      // Firefox would make a stop of anything that scrolls.
      tabIndex={-1}
      onFocusIn={({ target }) => {
        if (target instanceof HTMLInputElement) lastFocused.value = target.name;
      }}
      onKeyDown={(event) => moveFocus(event.currentTarget, event)}
    >
      {groups.map(([name, helpers]) => (
        <Group key={name} name={name} helpers={helpers} stop={stop} />
      ))}
    </div>
  );
}

function moveFocus(list: HTMLElement, event: KeyboardEvent): void {
  const boxes = [...list.querySelectorAll("input")];
  const current = boxes.findIndex((box) => box === event.target);
  const targets: Record<string, number> = {
    ArrowUp: current - 1,
    ArrowDown: current + 1,
    Home: 0,
    End: boxes.length - 1,
  };
  const target = targets[event.key];
  if (target === undefined) return;
  event.preventDefault();
  boxes[target]?.focus({ preventScroll: true });
  boxes[target]?.closest("li")?.scrollIntoView({ block: "nearest" });
}

interface GroupProps {
  name: string;
  helpers: ListedHelper[];
  /** The name of the group or helper at which Tab stops. */
  stop: string | undefined;
}

function Group({ name, helpers, stop }: GroupProps): JSX.Element {
  const isWhole = helpers.every(isTicked);
  return (
    <ul aria-label={name}>
      <li class="group">
        <label>
          <input
            type="checkbox"
            name={name}
            tabIndex={name === stop ? 0 : -1}
            checked={isWhole}
            indeterminate={!isWhole && helpers.some(isTicked)}
            onChange={() => setTicked(helpers, !isWhole)}
          />
          {name}
        </label>
      </li>
      {helpers.map((helper) => (
        <Row key={helper.name} helper={helper} isStop={helper.name === stop} />
      ))}
    </ul>
  );
}

/** The keyboard chooses a helper by reaching its tick box, so its name need not be a second stop. */
function Row({ helper, isStop }: { helper: ListedHelper; isStop: boolean }): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  const callers = broughtBy(helper);
  const choose = (): void => {
    chosen.value = { name: helper.name };
    // After a click, the arrow keys go on from here.
    box.current?.focus();
  };
  return (
    <li class="helper" aria-current={chosen.value?.name === helper.name}>
      <input
        type="checkbox"
        ref={box}
        name={helper.name}
        tabIndex={isStop ? 0 : -1}
        aria-label={helper.name}
        checked={isTicked(helper)}
        indeterminate={callers.length > 0}
        onFocus={choose}
        onClick={choose}
        onChange={() => setTicked([helper], !isTicked(helper))}
      />
      <button tabIndex={-1} onClick={choose}>
        <span>{helper.name}</span>
        {callers.length > 0 ? (
          <small class="brought">Comes along with {callers.join(", ")}</small>
        ) : (
          <small class="faint">{helper.description}</small>
        )}
      </button>
    </li>
  );
}

function Description({ helper }: { helper: ListedHelper | undefined }): JSX.Element {
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    section.current?.scrollTo(0, 0);
  }, [helper]);
  return (
    <section
      ref={section}
      class="description"
      tabIndex={0}
      aria-label="Description"
      aria-live="polite"
    >
      {helper ? (
        <>
          <code>{helper.declaration}</code>
          <p>{helper.description}</p>
        </>
      ) : (
        <p class="faint">
          Tick the helpers that you want. Click a name to read about it. In the list, the up and
          down arrows move, and Space ticks.
        </p>
      )}
    </section>
  );
}
