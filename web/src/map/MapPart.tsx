import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { ExampleBar } from "../shared/Example";
import { part } from "../shared/part";
import "./map.css";
import { PlaneTable } from "./PlaneTable";
import { redoChange, undoChange } from "./regions/changes";
import { RegionsPanel } from "./regions/RegionsPanel";
import { ownRegions } from "./regions/text";
import { ownSources, shown, showsExample } from "./sources";
import { Toolbar } from "./Toolbar";
import { mode } from "./view/settings";
import { Stage } from "./view/Stage";

/** A field or an editor that has the focus keeps these keys for itself. */
function undoByKey(event: KeyboardEvent): void {
  const isTyping =
    event.target instanceof Element && event.target.matches("input, [contenteditable]");
  if (part.value !== "Map" || isTyping || !(event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  if (key !== "y" && key !== "z") return;
  // The browser would also undo the typing in whichever field last had any.
  event.preventDefault();
  if (key === "y" || event.shiftKey) redoChange();
  else undoChange();
}

export function MapPart(): JSX.Element {
  useEffect(() => {
    addEventListener("keydown", undoByKey);
    return () => removeEventListener("keydown", undoByKey);
  }, []);
  return (
    <>
      <ExampleBar
        shows={showsExample}
        hasOwnWork={ownSources.value.length > 0 || ownRegions.value.text !== ""}
      />
      <div class="map-part">
        <section aria-label="View">
          <Toolbar />
          {!shown.value && (
            <p class="empty">Drop a map, a .t3d file, or any other file that has planes.</p>
          )}
          {shown.value &&
            (mode.value === "Table" ? <PlaneTable source={shown.value} /> : <Stage />)}
        </section>
        <RegionsPanel />
      </div>
    </>
  );
}
