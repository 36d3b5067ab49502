// The page's side of a worker.

import { proxy, type Remote, transfer, wrap } from "comlink";
import packedLibrary from "../../generated/uplane_bg.wasm?packed";
import { unpack } from "../shared/packed";
import { asTask, oneAtATime, setShare, Stopped, type Task } from "../shared/tasks";
import { Followed } from "./followed";
import type { Host } from "./types";
import type { Jobs } from "./worker";
import LibraryWorker from "./worker?worker&inline";

export type Job<T> = (jobs: Remote<Jobs>) => Promise<T>;

interface Started {
  worker: Worker;
  ready: Promise<void>;
  jobs: Remote<Jobs>;
}

const library = unpack(packedLibrary).then((bytes) => WebAssembly.compile(bytes));

/**
 * One worker, which starts when it is first needed. It is given one job at a time, so that a job which
 * fails or is stopped takes no other with it. Long work gets a runner of its own.
 */
export class Runner {
  #started?: Started;
  #task?: Task;
  readonly #inTurn = oneAtATime();

  /** This rejects if the job fails or is stopped. The job must not wait for another of this runner. */
  run<T>(label: string, job: Job<T>): Promise<T> {
    return this.#inTurn(async () => {
      const { worker, ready, jobs } = (this.#started ??= this.#start());
      try {
        return await asTask(label, (task) => {
          this.#task = task;
          return ready.then(() => job(jobs));
        });
      } catch (cause) {
        // The library may be in mid-job or out of memory, and cannot be trusted after that.
        worker.terminate();
        this.#started = undefined;
        throw cause instanceof Stopped ? cause : new Error(`${label} failed: ${String(cause)}`);
      }
    });
  }

  /** Runs a job again whenever a signal that `plan` reads has changed. With no job, there is no result. */
  follow<T>(label: string, plan: () => Job<T> | undefined): Followed<T, Remote<Jobs>> {
    return new Followed(plan, (job) => this.run(label, job));
  }

  stop(): void {
    this.#task?.stop();
  }

  #start(): Started {
    const worker = new LibraryWorker();
    const jobs = wrap<Jobs>(worker);
    const host: Host = {
      report: (share) => this.#task && setShare(this.#task, share),
      read: async (blobs) => {
        const buffers = await Promise.all(blobs.map((blob) => blob.arrayBuffer()));
        return transfer(buffers, buffers);
      },
    };
    const ready = new Promise<void>((resolve, reject) => {
      worker.addEventListener("error", () => reject(new Error("the browser ran no worker")));
      library.then((module) => jobs.start(module, proxy(host))).then(resolve, reject);
    });
    return { worker, jobs, ready };
  }
}

/** For the page's own short questions. */
export const pageRunner = new Runner();
