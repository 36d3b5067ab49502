// What a worker does. The library runs only here, so no work can freeze the page.

import { expose } from "comlink";
import init from "../../generated/uplane";
import { checkJobs } from "../check/jobs";
import { helperJobs } from "../helpers/jobs";
import { mapJobs } from "../map/jobs";
import { fileJobs } from "./files";
import type { Host } from "./types";

declare global {
  var host: Host;
  /** The library calls this before each file or function that it works on. */
  var reportProgress: (done: number, total: number) => void;
}

const MILLISECONDS_BETWEEN_REPORTS = 100;

async function start(module: WebAssembly.Module, host: Host): Promise<void> {
  globalThis.host = host;
  let lastReport = 0;
  globalThis.reportProgress = (done, total) => {
    if (total < 2 || performance.now() - lastReport < MILLISECONDS_BETWEEN_REPORTS) return;
    lastReport = performance.now();
    host.report(done / total);
  };
  await init({ module_or_path: module });
}

const jobs = { start, ...fileJobs, ...mapJobs, ...helperJobs, ...checkJobs };

export type Jobs = typeof jobs;

expose(jobs);
