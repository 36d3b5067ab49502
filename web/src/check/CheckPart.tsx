import type { JSX } from "preact";
import { ExampleBar } from "../shared/Example";
import "./check.css";
import { Compare } from "./Compare";
import { FileList } from "./FileList";
import { Findings } from "./Findings";
import { ownFiles, showsExample } from "./project";
import { Script } from "./Script";
import { tool, TOOLS } from "./tools";
import { WorkOut } from "./WorkOut";

const CONTENTS = { Findings, "Work out": WorkOut, Compare };

export function CheckPart(): JSX.Element {
  const Tool = CONTENTS[tool.value];
  return (
    <>
      <ExampleBar shows={showsExample} hasOwnWork={ownFiles.value.length > 0} />
      <div class="check">
        <FileList />
        <Script />
        <div class="tools">
          <div class="bar" role="group" aria-label="Tools">
            {TOOLS.map((name) => (
              <button
                key={name}
                aria-pressed={name === tool.value}
                onClick={() => (tool.value = name)}
              >
                {name}
              </button>
            ))}
          </div>
          <section class="tool" aria-label={tool.value}>
            <Tool />
          </section>
        </div>
      </div>
    </>
  );
}
