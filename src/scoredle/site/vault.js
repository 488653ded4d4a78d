// @ts-check
// The file of the saved games, in the browser's durable storage.
//
// It is stored whole, under a stamp that changes with each write. A write succeeds only if the stamp is still the one
// that was read, so no tab ever overwrites another's games, and a tab that is killed holds no lock.

const [STORE, STAMP, GAMES] = ["files", "stamp", "games.db"];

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
  const begin = async () => (await (connection ??= connect())).transaction(STORE, mode, { durability: "strict" });
  // A browser may close the connection of a page that has been in the background.
  const transaction = await begin().catch(() => ((connection = null), begin()));
  const store = transaction.objectStore(STORE);
  const request = store.get(STAMP);
  request.onsuccess = () => {
    try {
      work(store, request.result ?? "");
    } catch {
      transaction.abort();
    }
  };
  await new Promise((resolve, reject) => {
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
 * Gives the new stamp, or null if another tab has written since `known`. It throws if the storage is full.
 * @returns {Promise<string | null>}
 */
export async function writeIfUnchanged(known, bytes) {
  let written = null;
  await transact("readwrite", (store, stamp) => {
    if (stamp !== known) return;
    written = crypto.getRandomValues(new Uint32Array(4)).join("-");
    store.put(bytes, GAMES);
    store.put(written, STAMP);
  });
  return written;
}
