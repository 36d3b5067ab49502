// What the user asks for is done in the order of asking, so a download has every edit before it.

import { failure, type Notice, notify } from "./notices";
import { oneAtATime, Stopped } from "./tasks";

const inTurn = oneAtATime();

/** The action reads the page's state when its turn comes. It must not wait for another action. */
export function act(action: () => void | Promise<void>): Promise<void> {
  return inTurn(action).catch((cause: unknown) =>
    notify(interruption(cause, () => void act(action))),
  );
}

export function earlierActions(): Promise<void> {
  return inTurn(() => undefined);
}

/** Says that some work was stopped or has failed, and offers to do it again. */
export function interruption(cause: unknown, again: () => void): Notice {
  const label = cause instanceof Stopped ? "Go on" : "Try again";
  return { ...failure(cause), offer: { label, take: again } };
}
