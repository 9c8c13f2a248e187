// Keeps one whole build for use offline. A newer build is fetched beside it, and waits until the user
// accepts it or every tab has closed, so no page ever mixes two.
import { precacheAndRoute } from 'workbox-precaching';

declare const self: EventTarget & { skipWaiting(): Promise<void>; clients: { claim(): Promise<void> } };

/** Every file of the build, which scripts/site.mjs lists. */
declare const siteFiles: { url: string; revision: string | null }[];

precacheAndRoute(siteFiles, { ignoreURLParametersMatching: [/./] });
self.addEventListener('activate', () => void self.clients.claim());
self.addEventListener('message', () => void self.skipWaiting());
