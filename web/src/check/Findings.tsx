import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Finding, RuleText } from "../../generated/uplane";
import { act } from "../shared/actions";
import { Messages } from "../shared/Messages";
import { counted } from "../shared/words";
import { downloadFindings } from "./downloads";
import { applyFix, fixLabel, goTo } from "./editor";
import { byName, report, rules, shownFindings } from "./findings";
import { fixAll, fixedSummary, undoFixAll } from "./fixAll";
import { shownFile } from "./project";
import { Prose } from "./Prose";
import { shown, showSource } from "./shown";

/** Drawing thousands would hold up typing. */
const FINDINGS_AT_A_TIME = 50;

export function Findings(): JSX.Element {
  const limit = useSignal(FINDINGS_AT_A_TIME);
  const latest = report.latest.value;
  // "No findings" must not be said of a file that is still waiting for its first check.
  const isChecked =
    !shownFile.value || latest?.checked.some(({ upload }) => upload === shown.value?.upload);
  if (!latest || !isChecked) {
    return (
      <p class="faint">
        {report.isInterrupted.value ? "The files have not been checked." : "Checking…"}
      </p>
    );
  }
  const { findings, messages } = latest;
  const here = shownFindings.value;
  const certain = findings.filter(({ fix }) => fix?.isCertain).length;
  return (
    <>
      <div class="row">
        <button
          class="main"
          title="Makes every fix that is certain, in all the files"
          disabled={certain === 0}
          onClick={() => void act(fixAll)}
        >
          Fix all{certain > 0 && ` (${certain})`}
        </button>
        <button onClick={() => void act(downloadFindings)}>Download findings as JSON</button>
      </div>
      {fixedSummary.value && (
        <p class="row" role="status">
          {fixedSummary.value}
          <button onClick={() => void act(undoFixAll)}>Undo these fixes</button>
        </p>
      )}
      <Messages messages={messages.filter(({ severity }) => severity === "error")} />
      <p class="faint">
        {here.length === 0 ? "No findings" : counted(here.length, "finding")} here.
      </p>
      <ul class="findings" aria-label="Findings">
        {here.slice(0, limit.value).map((finding, index) => (
          <FindingItem key={index} finding={finding} />
        ))}
      </ul>
      {here.length > limit.value && (
        <button data-repeats onClick={() => (limit.value += FINDINGS_AT_A_TIME)}>
          Show more
        </button>
      )}
      <Elsewhere />
      <Messages messages={messages.filter(({ severity }) => severity !== "error")} />
    </>
  );
}

function Elsewhere(): JSX.Element | null {
  const others = [...byName.value].filter(([name]) => name !== shown.value?.name);
  if (others.length === 0) return null;
  return (
    <>
      <h3>Elsewhere</h3>
      <ul aria-label="Elsewhere">
        {others.map(([name, findings]) => (
          <li key={name}>
            <button class="place" onClick={() => void act(() => showSource(name))}>
              <span class="link">{name}</span>: {counted(findings.length, "finding")}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

function FindingItem({ finding: { message, fix } }: { finding: Finding }): JSX.Element {
  const isExplained = useSignal(false);
  const rule = rules.value?.find(({ id }) => id === message.code);
  return (
    <li class={`message ${message.severity}`}>
      <button class="place" onClick={() => void act(() => goTo(message))}>
        <b>{`${message.severity}[${message.code}]`}</b>
        <span class="faint"> {message.line === undefined ? "" : `line ${message.line}`}</span>
        <br />
        <Prose text={message.text} />
      </button>
      {message.help !== undefined && (
        <p class="faint">
          help: <Prose text={message.help} />
        </p>
      )}
      <div class="row">
        {fix && (
          <button
            class="fix"
            title={
              fix.isCertain ? undefined : "This may not be what was meant, so look at the result"
            }
            disabled={!report.current.value}
            onClick={() => applyFix(fix)}
          >
            {fixLabel(fix)}
          </button>
        )}
        {rule && (
          <button
            aria-expanded={isExplained.value}
            onClick={() => (isExplained.value = !isExplained.value)}
          >
            Why?
          </button>
        )}
      </div>
      {rule && isExplained.value && <Explanation rule={rule} />}
    </li>
  );
}

function Explanation({ rule }: { rule: RuleText }): JSX.Element {
  return (
    <div class="explanation">
      {[rule.summary, ...rule.why.split("\n\n")].map((paragraph) => (
        <p key={paragraph}>
          <Prose text={paragraph} />
        </p>
      ))}
      <h3>Wrong</h3>
      <pre>{rule.wrong}</pre>
      <h3>Right</h3>
      <pre>{rule.right}</pre>
    </div>
  );
}
