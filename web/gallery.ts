// The files of samples/gallery, which package samples reads. They load when the gallery is first opened.
const texts = import.meta.glob<string>(['../samples/gallery/*/*', '!**/*.webp'], { eager: true, query: '?raw', import: 'default' });
const thumbnails = import.meta.glob<string>('../samples/gallery/*/*.webp', { eager: true, query: '?url', import: 'default' });

/** By folder and by name: the text of each file, or the address of a picture. */
export const folders: Record<string, Record<string, string>> = {};

for (const [path, content] of Object.entries({ ...texts, ...thumbnails })) {
  const [folder = '', name = ''] = path.split('/').slice(-2);
  (folders[folder] ??= {})[name] = content;
}
