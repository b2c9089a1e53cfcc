// The calls of IndexedDB that the program's files are kept by.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const answer = (request) => new Promise((keep, reject) => {
  request.onsuccess = () => keep(request.result);
  request.onerror = () => reject(request.error);
});

export async function openStorage() {
  // Two copies of the site on one host have a database each.
  const opening = indexedDB.open("hypercut " + new URL(".", import.meta.url).pathname, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await answer(opening);
  const files = (/** @type {IDBTransactionMode} */ mode) => database.transaction("files", mode).objectStore("files");
  return {
    get: async (/** @type {string} */ name) => answer(files("readonly").get(name)),
    remove: async (/** @type {string} */ name) => answer(files("readwrite").delete(name)),
    under: async (/** @type {string} */ folder) => answer(files("readonly").getAllKeys(IDBKeyRange.bound(folder, folder + "\uffff"))),
    /**
     * Writes a file unless it was last written at another time than that expected, which is null for none. It reports whether it has.
     * @param {string} name
     * @param {Uint8Array} data
     * @param {number} written
     * @param {number | null | undefined} expected
     * @returns {Promise<boolean>}
     */
    put: (name, data, written, expected) => new Promise((keep, reject) => {
      const store = files("readwrite");
      const old = store.get(name);
      const isAsExpected = () => expected === undefined || expected === (old.result?.written ?? null);
      old.onsuccess = () => {
        try {
          if (isAsExpected()) store.put({ data, written }, name);
        } catch (error) {
          reject(error);
        }
      };
      store.transaction.oncomplete = () => keep(isAsExpected());
      store.transaction.onabort = () => reject(store.transaction.error);
    }),
  };
}
