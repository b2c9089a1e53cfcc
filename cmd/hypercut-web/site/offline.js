// Keeps a copy of the site, so that it works offline after one visit. Packaging fills in the version and the files.
const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const prefix = `hypercut ${scope.registration.scope} `;
const current = prefix + "VERSION";
const names = "./ FILES".split(" ");

scope.addEventListener("install", (event) => {
  // A new version waits until no tab has the old one, so that a page never gets files of both.
  event.waitUntil(caches.open(current).then((cache) => cache.addAll(names.map((name) => new Request(name, { cache: "no-cache" })))));
});

scope.addEventListener("activate", (event) => {
  const older = (/** @type {string} */ name) => name.startsWith(prefix) && name !== current;
  event.waitUntil(caches.keys().then((all) => Promise.all(all.filter(older).map((name) => caches.delete(name)))));
});

scope.addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, { cacheName: current, ignoreSearch: true });
  event.respondWith(kept.then((reply) => reply ?? fetch(event.request)));
});
