// A result that follows the page's state. Nothing else knows whether one is current.

import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { interruption } from "../shared/actions";
import type { Notice } from "../shared/notices";

type Job<T, Jobs> = (jobs: Jobs) => Promise<T>;
type Outcome<T> = { result: T } | { cause: unknown };

const everyNotice = signal<ReadonlySignal<Notice | undefined>[]>([]);

/** One for each result that is lacking because its job was stopped or has failed. */
export const interruptions = computed(() => everyNotice.value.flatMap(({ value }) => value ?? []));

export class Followed<T, Jobs> {
  readonly #job: ReadonlySignal<Job<T, Jobs> | undefined>;
  readonly #last = signal<{ job: Job<T, Jobs>; outcome: Outcome<T> }>();
  readonly #isRunning = signal(false);

  readonly #outcome = computed(() =>
    this.#last.value?.job === this.#job.value ? this.#last.value?.outcome : undefined,
  );
  readonly #isDue = computed(() => this.#job.value !== undefined && !this.#outcome.value);

  /** The result for the state as it is now, once there is one. */
  readonly current = computed(() => resultOf(this.#outcome.value));
  /** The same, but the one before it stays while it is worked out. That is only for what would flicker. */
  readonly latest = computed(() => this.#job.value && resultOf(this.#last.value?.outcome));
  readonly isInterrupted = computed(() => "cause" in (this.#outcome.value ?? {}));

  constructor(plan: () => Job<T, Jobs> | undefined, run: (job: Job<void, Jobs>) => Promise<void>) {
    this.#job = computed(plan);
    effect(() => {
      if (this.#isDue.value && !this.#isRunning.value) untracked(() => void this.#work(run));
    });
    const notice = computed(() => {
      const outcome = this.#outcome.value;
      return outcome && "cause" in outcome
        ? interruption(outcome.cause, () => this.#retry())
        : undefined;
    });
    everyNotice.value = [...everyNotice.peek(), notice];
  }

  /** Waits for the current result. This rejects if the job fails or is stopped. */
  async settled(): Promise<T | undefined> {
    if (this.isInterrupted.value) this.#retry();
    while (this.#isDue.value) {
      const { promise, resolve } = Promise.withResolvers<void>();
      const stopWatching = this.#isDue.subscribe((isDue) => isDue || resolve());
      await promise;
      stopWatching();
    }
    const outcome = this.#outcome.value;
    if (outcome && "cause" in outcome) throw outcome.cause;
    return outcome?.result;
  }

  #retry(): void {
    this.#last.value = undefined;
  }

  /** Changes that come while the job waits or runs lead to only one more run. */
  async #work(run: (job: Job<void, Jobs>) => Promise<void>): Promise<void> {
    this.#isRunning.value = true;
    let job = this.#job.value;
    let outcome: Outcome<T> | undefined;
    try {
      await run(async (jobs) => {
        job = this.#job.value;
        outcome = job && { result: await job(jobs) };
      });
    } catch (cause) {
      outcome = { cause };
    }
    this.#last.value = job && outcome && { job, outcome };
    this.#isRunning.value = false;
  }
}

function resultOf<T>(outcome: Outcome<T> | undefined): T | undefined {
  return outcome && "result" in outcome ? outcome.result : undefined;
}
