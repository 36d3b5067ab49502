import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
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
  const groups = [...Map.groupBy(listed, ({ group }) => group)];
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
      <div class="groups">
        {groups.map(([name, helpers]) => (
          <Group key={name} name={name} helpers={helpers} />
        ))}
        {all.length > 0 && listed.length === 0 && <p class="faint">No helper matches that.</p>}
      </div>
      <Description helper={all.find(({ name }) => name === chosen.value?.name)} />
    </section>
  );
}

function Group({ name, helpers }: { name: string; helpers: ListedHelper[] }): JSX.Element {
  const isWhole = helpers.every(isTicked);
  return (
    <ul aria-label={name}>
      <li class="group">
        <label>
          <input
            type="checkbox"
            checked={isWhole}
            indeterminate={!isWhole && helpers.some(isTicked)}
            onChange={() => setTicked(helpers, !isWhole)}
          />
          {name}
        </label>
      </li>
      {helpers.map((helper) => (
        <Row key={helper.name} helper={helper} />
      ))}
    </ul>
  );
}

/** The keyboard chooses a helper by reaching its tick box, so its name need not be a second stop. */
function Row({ helper }: { helper: ListedHelper }): JSX.Element {
  const callers = broughtBy(helper);
  const choose = (): void => {
    chosen.value = { name: helper.name };
  };
  return (
    <li class="helper" aria-current={chosen.value?.name === helper.name}>
      <input
        type="checkbox"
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
  return (
    <section class="description" aria-label="Description" aria-live="polite">
      {helper ? (
        <>
          <code>{helper.declaration}</code>
          <p>{helper.description}</p>
        </>
      ) : (
        <p class="faint">Tick the helpers that you want. Click a name to read about it.</p>
      )}
    </section>
  );
}
