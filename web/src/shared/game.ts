import { computed } from "@preact/signals";
import * as v from "valibot";
import type { GameChoice } from "../../generated/uplane";
import { kept } from "../kept/kept";
import { pageRunner } from "../worker/runner";
import { notify, remark } from "./notices";

export const games = pageRunner.follow("Starting", () => (jobs) => jobs.games()).current;

export function gameOf(id: string | undefined): GameChoice | undefined {
  return games.value?.find((choice) => choice.id === id);
}

/** There is none until the user has chosen one. */
export const chosenGame = kept("game", v.optional(v.string()), undefined);
const guessedGame = kept("game.guessed", v.string(), "ut99");

/** The game that script is written for and read as. */
export const game = computed(() => {
  const id = chosenGame.value ?? guessedGame.value;
  return games.value && !gameOf(id) ? "ut99" : id;
});

/** A game that the user has chosen stands. */
export function followGameOf(map: string, id: string | undefined): void {
  const likely = gameOf(id);
  if (chosenGame.value || !likely || likely.engine === gameOf(game.value)?.engine) return;
  guessedGame.value = likely.id;
  notify(
    remark(
      "note",
      `The game is now “${likely.title}”, to suit ${map}. You can choose another at the top.`,
    ),
  );
}
