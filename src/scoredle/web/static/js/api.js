// Talking to the server. A failure is an Error whose message is fit to show.

const BUSY = 503;
const TRIES = 4;

let leaving = new AbortController();

/** Drop the requests of the view that is being left, which also stops their searches. */
export function abandonRequests() {
  leaving.abort();
  leaving = new AbortController();
}

export const get = (path) => request(path, {});

export const post = (path, body = {}, signal) =>
  request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) }, signal);

async function request(path, options, ownSignal) {
  const signal = AbortSignal.any([leaving.signal, ownSignal].filter(Boolean));
  for (let tries = 1; ; tries++) {
    let response, body;
    try {
      response = await fetch(`api/${path}`, { ...options, signal });
      body = await response.json();
    } catch {
      if (signal.aborted) return new Promise(() => {}); // nobody is waiting for an answer any more
      throw new Error("Cannot reach the server. Is `scoredle serve` still running?");
    }
    if (response.ok) return body;
    if (response.status !== BUSY || tries === TRIES) throw new Error(body.detail);
    await new Promise((resume) => setTimeout(resume, 1000 * response.headers.get("Retry-After")));
  }
}
