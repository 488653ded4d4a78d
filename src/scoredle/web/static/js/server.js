// @ts-check
// Sending a call to a server.

import { today } from "./days.js";

const BUSY = 503;
const TRIES = 4;
const PATIENCE = 180_000; // milliseconds; a first search may have to wait for the compiler
const UNREACHABLE = { status: 502, reply: { detail: "The server cannot be reached. Check your connection." } };
const TOO_LARGE = { status: 413, reply: { detail: "This file is larger than the server takes." } };

/** An argument goes into the path if that names it, else into the body if it is an object, else into the query. */
function asRequest(route, given) {
  const [method, template] = route.split(" ");
  const path = template.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(given[name]));
  const rest = Object.entries(given).filter(([name, value]) => !template.includes(`{${name}}`) && value !== null && value !== undefined);
  const body = rest.find(([, value]) => typeof value === "object")?.[1];
  const query = new URLSearchParams(rest.filter(([, value]) => value !== body)).toString();
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json", "Scoredle-Day": today() };
  return { address: `api${path}${query && `?${query}`}`, method, headers, body: isFile ? body : JSON.stringify(body) };
}

/** @returns {Promise<{status: number, reply: any}>} */
export async function send(route, given, dropped, patience = PATIENCE) {
  const wire = new AbortController();
  const abort = () => wire.abort();
  const timer = setTimeout(abort, patience);
  if (dropped.aborted) abort();
  dropped.addEventListener("abort", abort);
  return exchange(route, given, wire.signal).finally(() => clearTimeout(timer));
}

async function exchange(route, given, signal) {
  const { address, ...request } = asRequest(route, given);
  for (let tries = 1; ; tries++) {
    let response, reply;
    try {
      response = await fetch(address, { ...request, signal });
      reply = await response.json();
    } catch {
      // What is not JSON comes from a proxy.
      return response?.status === TOO_LARGE.status ? TOO_LARGE : UNREACHABLE;
    }
    if (response.status !== BUSY || tries === TRIES) return { status: response.status, reply };
    await new Promise((resume) => setTimeout(resume, 1000 * Number(response.headers.get("Retry-After"))));
  }
}
