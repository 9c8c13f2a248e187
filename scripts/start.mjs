// npm start; PORT chooses the port.
import { buildSite } from './site.mjs';
import { run } from './tools.mjs';

console.log('Building Selenite…');
await buildSite();
run('go', ['run', './compiler/cmd/selenite', 'serve', '--site', 'dist', '--links', '.links', '--listen', `127.0.0.1:${process.env.PORT ?? '8080'}`]);
