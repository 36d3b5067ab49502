import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { CheckPart } from "../check/CheckPart";
import { HelpersPart } from "../helpers/HelpersPart";
import { isOutdated } from "../kept/storage";
import { MapPart } from "../map/MapPart";
import { droppedFiles } from "../shared/dropped";
import { type Part, PARTS, part } from "../shared/part";
import { Header } from "./Header";
import { open } from "./open";
import { OtherTab } from "./OtherTab";
import { Notices, StatusBar } from "./Status";

const CONTENTS: Record<Part, () => JSX.Element> = {
  Map: MapPart,
  Helpers: HelpersPart,
  Check: CheckPart,
};

function hasFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

/** A double-click acts once, even if its first click has moved another button under the pointer. */
function ignoreSecondClick(event: MouseEvent): void {
  const button = (event.target as Element).closest("button:not([data-repeats])");
  if (!button || event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

export function App(): JSX.Element {
  const isDragging = useSignal(false);
  // A part is made when it is first shown, and then stays as the user left it.
  const visited = useRef(new Set<Part>()).current.add(part.value);

  const dragOver = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    isDragging.value = !isOutdated.value;
  };
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    // An editor would otherwise insert the file's text.
    event.stopPropagation();
    isDragging.value = false;
    open(droppedFiles(event.dataTransfer));
  };

  return (
    <div
      class="app"
      onDragEnterCapture={dragOver}
      onDragOverCapture={dragOver}
      onDropCapture={drop}
      onClickCapture={ignoreSecondClick}
    >
      <Header />
      <Notices />
      {PARTS.filter((name) => visited.has(name)).map((name) => {
        const Contents = CONTENTS[name];
        return (
          <main key={name} aria-label={name} hidden={name !== part.value}>
            <Contents />
          </main>
        );
      })}
      <StatusBar />
      <OtherTab />
      {isDragging.value && (
        <div class="drop-target" onDragLeave={() => (isDragging.value = false)}>
          Drop to open. Nothing leaves this machine.
        </div>
      )}
    </div>
  );
}
