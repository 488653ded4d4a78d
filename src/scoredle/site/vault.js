// @ts-check
// The file of the saved games, in the browser's durable storage.
//
// It is stored whole, under a stamp that changes with each write. A write succeeds only if the stamp is still the one
// that was read, so no tab ever overwrites another's games, and a tab that is killed holds no lock.

const [STORE, STAMP, GAMES] = ["files", "stamp", "games.db"];
const PATIENCE = 15_000; // milliseconds

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @returns {Promise<IDBDatabase>} */
const connect = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("scoredle", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });

/**
 * Call `work` with the store and its stamp, and wait until all that it does is on the disk.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore, stamp: string) => void} work
 */
async function transact(mode, work) {
  // A browser may drop the connection of a page in the background, and then fail or never answer.
  const attempt = () => Promise.race([transactOnce(mode, work), new Promise((_, reject) => setTimeout(reject, PATIENCE, new Error("No answer")))]);
  await attempt().catch((error) => {
    if (error?.name === "QuotaExceededError") throw error;
    connection = null;
    return attempt();
  });
}

/** @type {typeof transact} */
async function transactOnce(mode, work) {
  const transaction = (await (connection ??= connect())).transaction(STORE, mode, { durability: "strict" });
  const store = transaction.objectStore(STORE);
  const request = store.get(STAMP);
  await new Promise((resolve, reject) => {
    request.onsuccess = () => {
      try {
        work(store, request.result ?? "");
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    };
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * The stored file, or null if its stamp is the one that is `known`.
 * @returns {Promise<{stamp: string, bytes: Uint8Array} | null>}
 */
export async function readIfChanged(known) {
  let found = null;
  await transact("readonly", (store, stamp) => {
    if (stamp === known) return;
    const request = store.get(GAMES);
    request.onsuccess = () => (found = { stamp, bytes: request.result ?? new Uint8Array() });
  });
  return found;
}

/**
 * Gives the new stamp, or null if another tab has written since `known`. It throws a QuotaExceededError if the storage is full.
 * @returns {Promise<string | null>}
 */
export async function writeIfUnchanged(known, bytes) {
  const own = crypto.getRandomValues(new Uint32Array(4)).join("-");
  let written = null;
  await transact("readwrite", (store, stamp) => {
    written = stamp === known || stamp === own ? own : null; // a try that seemed to fail may have worked
    if (stamp !== known) return;
    store.put(bytes, GAMES);
    store.put(own, STAMP);
  });
  return written;
}
