// Links to reviews. They are encoded, so that an address does not give the words away at a glance.

import { recall, remember } from "./memory.js";

const MOST_SEEN = 50;

const encode = (game) => btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(game))));
const seen = () => [recall("seen", [])].flat();

export const isSeen = (link) => seen().includes(link);
export const markSeen = (link) => isSeen(link) || remember("seen", [...seen(), link].slice(-MOST_SEEN));

/** The fragment for a game that this player knows already. */
export function linkTo(game) {
  const link = encode(game);
  markSeen(link);
  return `#review?${new URLSearchParams({ link })}`;
}

export function gameIn(link) {
  try {
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(link), (sign) => sign.charCodeAt(0))));
  } catch {
    throw new Error("This link is incomplete. Ask for it again, or type the guesses under Review.");
  }
}
