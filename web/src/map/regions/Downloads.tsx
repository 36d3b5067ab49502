import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import * as v from "valibot";
import type { Order, Product } from "../../../generated/uplane";
import { kept } from "../../kept/kept";
import { download, downloadPackage } from "../../shared/download";
import { game, gameOf } from "../../shared/game";
import { notifyOn } from "../../shared/notices";
import { save } from "../save";
import { runner, viewed } from "../sources";
import { afterChanges } from "./changes";
import { noteSaving, regionsFile } from "./text";

const className = kept("map.class", v.string(), "Places");
const packageName = kept("map.package", v.string(), "MyMod");

function order(): Order {
  return { game: game.value, class: className.value, package: packageName.value };
}

function making(product: Product): () => Promise<void> {
  return () =>
    save(regionsFile.value.name, "obj", (jobs) =>
      jobs.makeFromRegions(regionsFile.value, product, order()),
    );
}

async function downloadStarter(): Promise<void> {
  const made = await runner.run("Writing the mod", (jobs) =>
    jobs.makeStarter(regionsFile.value, order()),
  );
  notifyOn("download", made.messages);
  if (made.package) downloadPackage(made.package);
}

function downloadRegions(): void {
  download(regionsFile.value.name, regionsFile.value.text);
  noteSaving();
}

export function Downloads(): JSX.Element {
  const button = (
    action: () => void | Promise<void>,
    label: string,
    title: string,
    isMain = false,
  ): JSX.Element => (
    <button class={isMain ? "main" : undefined} title={title} onClick={() => afterChanges(action)}>
      {label}
    </button>
  );
  return (
    <div class="downloads" role="group" aria-label="Downloads">
      <div class="row">
        <NameField label="Package" name={packageName} />
        <NameField label="Class" name={className} />
      </div>
      <GameWarning />
      <div class="row">
        {button(
          downloadStarter,
          "Download a starter mod",
          "A zip with the class, a mutator that names each region that a player enters, and the steps to build them",
          true,
        )}
        {button(
          making("class"),
          "Download the class",
          "Script that holds these regions, for your mod's Classes folder",
        )}
      </div>
      <div class="row">
        {button(
          downloadRegions,
          "Save the regions file",
          "To open these regions again, or to give them to the command",
        )}
        {button(making("obj"), "OBJ", "The shapes of the regions, for Blender or Godot")}
      </div>
      <details>
        <summary>Or keep the regions in an .ini file</summary>
        <p class="faint">
          Compile this class once. The .ini file goes in the game's System folder, or in UE3 its
          Config folder, and can be replaced with no compiler.
        </p>
        <div class="row">
          {button(
            making("configClass"),
            "Its class",
            "A class that reads its regions from the .ini file",
          )}
          {button(making("ini"), "The .ini file", "These regions, for that class")}
        </div>
      </details>
    </div>
  );
}

function NameField({ label, name }: { label: string; name: Signal<string> }): JSX.Element {
  return (
    <label>
      {label}
      <input
        spellcheck={false}
        value={name}
        onInput={(event) => (name.value = event.currentTarget.value)}
      />
    </label>
  );
}

function GameWarning(): JSX.Element | null {
  const [likely, chosen] = [viewed.current.value?.game, game.value].map(gameOf);
  if (!likely || !chosen || likely.engine === chosen.engine) return null;
  return (
    <p class="message warning">
      <b>The class will be for “{chosen.title}”</b>, but this map suits “{likely.title}”. The game
      is chosen at the top.
    </p>
  );
}
