// The work that is under way, which the user can watch and stop.

import { computed, signal } from "@preact/signals";

export interface Task {
  label: string;
  /** How much of the present stage is done, from 0 to 1, if that is known. */
  share: number | undefined;
  stop(): void;
}

export class Stopped extends Error {}

export const tasks = signal<Task[]>([]);

const unfinished = signal(0);

/** Whether anything on the page is still to change by itself. */
export const isBusy = computed(() => unfinished.value > 0);

export async function whileBusy<T>(work: Promise<T>): Promise<T> {
  unfinished.value = unfinished.peek() + 1;
  try {
    return await work;
  } finally {
    unfinished.value = unfinished.peek() - 1;
  }
}

/** Shows the work until it ends. If the user stops it first, this rejects with {@link Stopped}. */
export async function asTask<T>(label: string, work: (task: Task) => Promise<T>): Promise<T> {
  const { promise: stopping, reject } = Promise.withResolvers<never>();
  const task: Task = {
    label,
    share: undefined,
    stop: () => reject(new Stopped(`${label} was stopped.`)),
  };
  tasks.value = [...tasks.peek(), task];
  try {
    return await whileBusy(Promise.race([work(task), stopping]));
  } finally {
    tasks.value = tasks.peek().filter((other) => other !== task);
  }
}

export function setShare(task: Task, share: number): void {
  task.share = share;
  tasks.value = [...tasks.peek()];
}

/** Gives a function that starts each piece of work once those before it have ended, well or not. */
export function oneAtATime(): <T>(work: () => T | Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = whileBusy(last.then(work));
    last = result.catch(() => undefined);
    return result;
  };
}
