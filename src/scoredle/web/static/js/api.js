// @ts-check
// Asking Scoredle. The routes and their types are those of web/calls.py.

import * as device from "./device.js";
import * as server from "./server.js";

// The one interface between the page and Scoredle: a route and its arguments in, a status and a reply out.
/** @type {typeof server.send} */
const send = device.site ? device.send : server.send;

/** A refusal or a fault, with a message that is fit to show. */
export class Failure extends Error {
  /** `setting` names what the message is about, so that a screen can offer the way out. */
  constructor(message, status = 400, /** @type {string | null} */ setting = null, /** @type {api.QuestionState | null} */ question = null) {
    super(message);
    this.status = status;
    this.setting = setting;
    this.question = question;
    this.mayPass = status === 429 || status >= 500;
  }
}

/**
 * @typedef {<Route extends keyof api.Calls>(route: Route, given: api.Calls[Route]["arguments"], patience?: number)
 *   => Promise<api.Calls[Route]["reply"] & {notices?: api.NoticeState[]}>} Ask
 */

/**
 * Once `dropped` is aborted, calls stop their searches and never settle, so a late reply changes nothing.
 * @param {AbortSignal} dropped
 * @param {(notices: api.NoticeState[]) => void} onNotices
 * @param {Record<string, string>} replies to the questions of earlier tries
 * @returns {Ask}
 */
export const asking = (dropped, onNotices, replies) => async (route, given, patience) => {
  const query = new URLSearchParams(replies).toString();
  const { status, reply } = await send(route, { ...given, ...(query && { replies: query }) }, dropped, patience);
  if (dropped.aborted) return new Promise(() => {});
  if (status >= 400) throw new Failure(reply.detail, status, reply.setting, reply.question);
  onNotices(reply?.notices ?? []);
  return reply;
};
