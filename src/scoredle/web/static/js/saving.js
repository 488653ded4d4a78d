// @ts-check
// Saving and deleting a game, from whichever screen.

import { recallDraft, rememberDraft } from "./drafts.js";

const NOT_FOUND = 404;

/**
 * Save a game, forget the draft that it came from, and open its review.
 * @param {import("./api.js").Ask} ask
 * @param {api.ReviewRequest} game
 * @param {{key: string | null} | null} source
 */
export async function saveGame(ask, game, source) {
  const { id, doubt } = await ask("POST /saved", { wish: { game, replaces: source && recallDraft(source.key).replaces } });
  if (source) rememberDraft(source.key, null);
  location.hash = `review?${new URLSearchParams({ game: id, ...(doubt === "LAST_WORD" && { doubt }) })}`;
}

/**
 * It is refused if the game has changed since it was `seen`. With `restores`, a game that it replaced comes back.
 * @param {import("./api.js").Ask} ask
 * @param {api.SeenGame} seen
 */
export function removeGame(ask, seen, restores = false) {
  // It is gone already if an earlier try arrived, and only its reply was lost.
  const unlessGone = (error) => error.status === NOT_FOUND || Promise.reject(error);
  return ask("DELETE /games/{game_id}", { game_id: seen.id, guesses: seen.guesses.join(" "), restores }).catch(unlessGone);
}

/**
 * @param {import("./screen.js").Screen} screen
 * @param {api.SeenGame} seen
 */
export function deleteGame(screen, slot, seen, done) {
  screen.confirm(slot, "Delete this game? You can undo that.", "Delete it", () => screen.attempt(slot, "Deleting", (ask) => removeGame(ask, seen).then(done)));
}
