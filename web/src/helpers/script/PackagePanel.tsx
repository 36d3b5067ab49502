import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { act } from "../../shared/actions";
import { downloadPackage } from "../../shared/download";
import { Messages } from "../../shared/Messages";
import { className, hasSelfTest, packageName, script } from "./choice";

async function downloadZip(): Promise<void> {
  const sources = (await script.settled())?.package;
  if (sources) downloadPackage(sources);
}

export function PackagePanel(): JSX.Element {
  const sources = script.latest.value?.package;
  return (
    <section class="package" aria-label="The package">
      <div class="row">
        <NameField label="Package" name={packageName} />
        <NameField label="Class" name={className} />
        <label title="A second class, which checks each helper inside your game">
          <input
            type="checkbox"
            checked={hasSelfTest.value}
            onChange={(event) => (hasSelfTest.value = event.currentTarget.checked)}
          />
          Add a self-test
        </label>
        <button class="main" disabled={!sources} onClick={() => void act(downloadZip)}>
          Download the zip
        </button>
      </div>
      <p class="faint">
        For online play, use your mod's own package: two different ones with one name will clash.
      </p>
      <div role="alert">
        <Messages messages={script.latest.value?.messages} />
      </div>
      {sources && (
        <>
          <h2>Unpack the zip, and build it:</h2>
          <pre class="steps">{sources.steps.trimEnd()}</pre>
        </>
      )}
    </section>
  );
}

function NameField({ label, name }: { label: string; name: Signal<string> }): JSX.Element {
  return (
    <label>
      {label}
      <input
        type="text"
        size={13}
        spellcheck={false}
        value={name.value}
        onInput={(event) => (name.value = event.currentTarget.value)}
      />
    </label>
  );
}
