// The compiler's Worker. Its first message is the compiled module; Go handles the rest.
import { runGo } from './go';
import { reserveMemory } from './package/memory';

addEventListener(
  'message',
  (event: MessageEvent<WebAssembly.Module>) => {
    runGo(event.data, reserveMemory).then(() => {
      reportError(new Error('the compiler exited'));
    }, reportError);
  },
  { once: true },
);
