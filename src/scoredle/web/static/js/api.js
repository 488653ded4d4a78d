// Talking to the server. A failure is an Error whose message is fit to show.

import { fill } from "./dom.js";
import { today } from "./days.js";

const BUSY = 503;
const TRIES = 4;
const PATIENCE = 180_000; // milliseconds; a first search may have to wait for the compiler

const pending = new Set();

/** Drop the requests of the view that is being left, which also stops their searches. */
export function abandonRequests() {
  for (const abandon of pending) abandon();
}

export const get = (path, options) => request("GET", path, undefined, options);
export const post = (path, body = {}, options) => request("POST", path, body, options);
export const remove = (path) => request("DELETE", path);

/** A `post` of which only the latest call is ever answered. Its `cancel` drops that one too. */
export function latestOnly() {
  let own;
  const cancel = () => own?.abort();
  const ask = (path, body) => {
    cancel();
    own = new AbortController();
    return post(path, body, { signal: own.signal });
  };
  return Object.assign(ask, { cancel });
}

/** A request that was dropped never settles, so that a late reply cannot touch another view. */
async function request(method, path, body, { signal, patience = PATIENCE } = {}) {
  const wire = new AbortController();
  let isDropped = false;
  const abandon = () => {
    isDropped = true;
    wire.abort();
  };
  pending.add(abandon);
  signal?.addEventListener("abort", abandon);
  const timer = setTimeout(() => wire.abort(), patience);
  const outcome = exchange(method, path, body, wire.signal);
  await outcome.catch(() => {});
  clearTimeout(timer);
  pending.delete(abandon);
  return isDropped ? new Promise(() => {}) : outcome;
}

async function exchange(method, path, body, signal) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json", "Scoredle-Day": today() };
  for (let tries = 1; ; tries++) {
    let response, reply;
    try {
      response = await fetch(`api/${path}`, { method, headers, signal, body: isFile ? body : JSON.stringify(body) });
      reply = await response.json();
    } catch {
      throw Object.assign(new Error("The server cannot be reached. Check your connection."), { mayPass: true });
    }
    const { status } = response;
    if (response.ok) {
      if (reply?.notices) fill(document.getElementById("warning"), reply.notices.find(({ kind }) => kind === "NOT_SAVING")?.text);
      return reply;
    }
    if (status !== BUSY || tries === TRIES) {
      throw Object.assign(new Error(reply.detail), { status, setting: reply.setting, mayPass: status === 429 || status >= 500 });
    }
    await new Promise((resume) => setTimeout(resume, 1000 * response.headers.get("Retry-After")));
  }
}
