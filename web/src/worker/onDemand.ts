import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { earlierActions } from "../shared/actions";
import { failure, type Notice } from "../shared/notices";
import { type Job, Runner } from "./runner";

interface Pending {
  settled(): Promise<unknown>;
}

/** Work that runs only when the user asks. It has its own worker, so it holds up nothing. */
export class OnDemand<T> {
  readonly #runner = new Runner();
  readonly #label: string;
  readonly #job: ReadonlySignal<Job<T> | undefined>;
  readonly #sources: Pending[];
  readonly #running = signal<Job<T>>();
  readonly #done = signal<{ job: Job<T>; result?: T; failure?: Notice }>();

  readonly canRun = computed(() => this.#job.value !== undefined);
  readonly isRunning = computed(() => this.#running.value !== undefined);
  readonly result = computed(() => this.#done.value?.result);
  /** Why the last run gave no result. */
  readonly failure = computed(() => this.#done.value?.failure);
  /** Whether the script or a field has changed since the result was asked for. */
  readonly isOutdated = computed(() => this.#done.value?.job !== this.#job.value);

  /** `plan` reads all the signals that the job depends on. `sources` are the results among those. */
  constructor(label: string, plan: () => Job<T> | undefined, sources: Pending[]) {
    this.#label = label;
    this.#job = computed(plan);
    this.#sources = sources;
  }

  async run(): Promise<T | undefined> {
    await earlierActions();
    try {
      for (const source of this.#sources) await source.settled();
    } catch {
      // The page already says which work was interrupted.
      return undefined;
    }
    const job = this.#job.value;
    if (!job || job === this.#running.value) return undefined;
    this.stop();
    this.#running.value = job;
    const done = await this.#runner.run(this.#label, job).then(
      (result) => ({ job, result }),
      (cause: unknown) => ({ job, result: undefined, failure: failure(cause) }),
    );
    if (this.#running.value !== job) return undefined;
    this.#running.value = undefined;
    this.#done.value = done;
    return done.result;
  }

  stop(): void {
    this.#runner.stop();
  }
}
