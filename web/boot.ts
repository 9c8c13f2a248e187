// Defines the custom elements, then hands the page to the Go controller.
import wasmUrl from '../build/playground.wasm?url';
import './editor/code-pane';
import { runGo } from './go';
import './preview/shader-preview';
import './split-handle';

import.meta.glob(['./styles/*.css', './inspect/*.ts'], { eager: true });

const thumbnails = import.meta.glob<string>('../samples/gallery/*/thumbnail.webp', {
  eager: true,
  query: '?url',
  import: 'default',
});

try {
  document.documentElement.dataset.theme = localStorage.getItem('selenite.theme') ?? '';
} catch {
  // Storage is blocked, so the theme is the system's.
}

async function boot(): Promise<void> {
  const module = await WebAssembly.compileStreaming(fetch(wasmUrl));
  await runGo(module, {
    startWorker(): Worker {
      const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
      worker.postMessage(module);
      return worker;
    },
    thumbnail: (sample: string): string => thumbnails[`../samples/gallery/${sample}/thumbnail.webp`] ?? '',
  });
  throw new Error('its controller exited');
}

boot().catch((error: unknown) => {
  document.body.dataset.state = 'error';
  const notice = document.createElement('p');
  notice.className = 'notice error';
  notice.textContent = `Selenite is not running (${String(error)}). Copy any new text, then reload the page.`;
  document.getElementById('notices')?.append(notice);
});
