import type { ComponentChildren, JSX } from "preact";
import { Messages } from "../shared/Messages";
import type { OnDemand } from "../worker/onDemand";

/** Fields, a button that runs the work, and under that what came of it. */
export function OnDemandForm<T>({
  work,
  verb,
  children,
  outcome,
  onDone,
}: {
  work: OnDemand<T>;
  verb: string;
  children: ComponentChildren;
  outcome: (result: T) => ComponentChildren;
  onDone?: (result: T) => void;
}): JSX.Element {
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const result = await work.run();
    if (result !== undefined) onDone?.(result);
  };
  const [result, failure] = [work.result.value, work.failure.value];
  return (
    <form onSubmit={(event) => void submit(event)}>
      {children}
      <div class="row">
        <button class="main" disabled={!work.canRun.value}>
          {verb}
        </button>
        {work.isRunning.value ? (
          <button type="button" class="task" onClick={() => work.stop()}>
            Stop
          </button>
        ) : (
          result !== undefined &&
          work.isOutdated.value && <span class="faint">The result below is out of date.</span>
        )}
      </div>
      <div class={work.isOutdated.value ? "outcome outdated" : "outcome"} aria-live="polite">
        {failure && !work.isRunning.value && <Messages messages={[failure]} />}
        {result !== undefined && outcome(result)}
      </div>
    </form>
  );
}
