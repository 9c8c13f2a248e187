// npm runs this before it packs the package, or installs it from git.
import { buildLibrary } from './library.mjs';
import { buildSite } from './site.mjs';

await buildSite();
buildLibrary();
