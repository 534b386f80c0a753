// A service worker that keeps the site's files, so that it goes on working with no network.
// The build defines FILES above this.
const CACHE = `nir-playground ${self.registration.scope}`;

async function store() {
  await caches.delete(CACHE);
  await (await caches.open(CACHE)).addAll(FILES);
  await self.skipWaiting();
}

async function respond(request) {
  try {
    return await fetch(request);
  } catch {
    return (
      (await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? Response.error()
    );
  }
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
