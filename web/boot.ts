// Defines the custom elements, then hands the page to the Go controller.
import wholeCompilerUrl from '../build/compiler.wasm?url';
import wasmUrl from '../build/playground.wasm?url';
import './editor/code-pane';
import { runGo } from './go';
import './preview/shader-preview';
import './split-handle';

import.meta.glob(['./styles/*.css', './inspect/*.ts'], { eager: true });

try {
  document.documentElement.dataset.theme = localStorage.getItem('selenite.theme') ?? '';
} catch {
  // Storage is blocked, so the theme is the system's.
}

const compile = (url: string): Promise<WebAssembly.Module> => WebAssembly.compileStreaming(fetch(url));

function startWorker(module: Promise<WebAssembly.Module>): Worker {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  module.then(
    (compiled) => {
      worker.postMessage(compiled);
    },
    () => worker.dispatchEvent(new Event('error')),
  );
  return worker;
}

/** Resolves when the page can be seen, which for a frame means scrolled into the window. */
function inView(): Promise<void> {
  return new Promise((resolve) => {
    new IntersectionObserver((entries, observer) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      resolve();
    }).observe(document.body);
  });
}

async function boot(): Promise<void> {
  if (document.body.classList.toggle('embedded', new URLSearchParams(location.search).has('embed'))) await inView();
  const module = compile(wasmUrl);
  // What the controller may ask of this side.
  const seleniteHost = {
    startWorker: (whole: boolean): Worker => startWorker(whole ? compile(wholeCompilerUrl) : module),
    gallery: async () => (await import('./gallery')).folders,
  };
  await runGo(await module, () => Object.assign(globalThis, { seleniteHost }));
  throw new Error('its controller exited');
}

boot().catch((error: unknown) => {
  document.body.dataset.state = 'error';
  const notice = document.createElement('p');
  notice.className = 'notice error';
  notice.textContent = `Selenite is not running (${String(error)}). Copy any new text, then reload the page.`;
  document.getElementById('notices')?.append(notice);
});
