import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Messages } from "../../shared/Messages";
import { counted } from "../../shared/words";
import { Inspector } from "../Inspector";
import { picked } from "../picked";
import { model, viewed } from "../sources";
import { showAll, size } from "./camera";
import { BoxHandles, ProbeHandle } from "./Handles";
import { Legend, Markers } from "./Markers";
import { paint3d } from "./paint3d";
import { paintPlan } from "./paintPlan";
import { cut, mode, showsSky } from "./settings";
import { keyDown, pointerDown, wheel } from "./steering";

const KEYS =
  "Arrow keys turn, and with Shift they slide. Plus and minus zoom. Enter picks what is in the middle.";

export function Stage(): JSX.Element {
  const view = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const measure = (): void => {
      const { clientWidth = 0, clientHeight = 0 } = view.current ?? {};
      if (clientWidth > 0 && clientHeight > 0) size.value = [clientWidth, clientHeight];
    };
    const observer = new ResizeObserver(measure);
    if (view.current) observer.observe(view.current);
    measure();
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(showAll, [model.value]);

  return (
    <>
      <Lack />
      <div class="stage">
        <div
          ref={view}
          class="canvas"
          role="application"
          aria-label={`The map. ${KEYS}`}
          tabIndex={0}
          onPointerDown={pointerDown}
          onWheel={wheel}
          onKeyDown={keyDown}
          onContextMenu={(event) => event.preventDefault()}
        >
          <Canvas key={mode.value} />
          <svg>
            <Markers />
            <BoxHandles />
            <ProbeHandle />
          </svg>
          <p class="keys">{KEYS}</p>
        </div>
        <HeightSlider />
        {viewed.isInterrupted.value && (
          <p class="unread">The map has not been read. The line at the top can go on with it.</p>
        )}
      </div>
      <div class="toolbar under">
        <Legend />
        <label>
          <input
            type="checkbox"
            checked={showsSky}
            onChange={(event) => (showsSky.value = event.currentTarget.checked)}
          />
          Sky box
        </label>
        <button onClick={showAll}>Show all</button>
      </div>
      <div class="dock">{picked.value ? <Inspector /> : <Caveats />}</div>
    </>
  );
}

/** A canvas keeps its first kind of context, so each way of looking has its own. */
function Canvas(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const paint = mode.peek() === "3D" ? paint3d : paintPlan;
    return canvas.current ? paint(canvas.current) : undefined;
  }, []);
  return <canvas ref={canvas} />;
}

function HeightSlider(): JSX.Element | null {
  if (!model.value) return null;
  const [[, , low], [, , high]] = model.value.frame;
  const [min, max] = [Math.floor(low / 16) * 16, Math.ceil(high / 16) * 16 + 128];
  const slide = (height: number): void => {
    cut.value = height >= max ? Infinity : height;
  };
  return (
    <label class="height" title="Hide all that is above this height">
      Height
      <input
        type="range"
        min={min}
        max={max}
        step={16}
        value={Math.min(cut.value, max)}
        onInput={(event) => slide(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden="true">{Number.isFinite(cut.value) ? cut.value : "all"}</span>
    </label>
  );
}

/** This stays for as long as the map is shown, since any spot of it may be wrong. */
function Lack(): JSX.Element | null {
  const { lack, missing = [] } = model.value ?? {};
  if (lack === undefined) return null;
  return (
    <p class="lack" role="status">
      {lack}
      {missing.length > 0 && " Drop the game's folder here, or just what is missing."}
    </p>
  );
}

function Caveats(): JSX.Element {
  const messages = viewed.current.value?.messages ?? [];
  return (
    <div class="card">
      <p class="faint">
        Click a surface or a marker to see its plane, and the regions that you can add there.{" "}
        {mode.value === "3D"
          ? "Drag to turn the view, or with the right button to slide it."
          : "Drag to slide the view."}
      </p>
      {messages.length > 0 && (
        <details open={!model.value || messages.some(({ severity }) => severity === "error")}>
          <summary>{counted(messages.length, "message")} about this file</summary>
          <Messages messages={messages} />
        </details>
      )}
    </div>
  );
}
