package samples

import (
	"embed"
	"io/fs"
	"path"
)

//go:embed gallery
var gallery embed.FS

// Gallery returns every sample, for tests. The page must not call it: a file system, with all that
// it can say of times and modes, would add 50 kB to the first download.
func Gallery() []*Sample {
	folders := map[string]Folder{}
	// The pattern is well formed, and what is embedded can be read.
	files, _ := fs.Glob(gallery, "gallery/*/*")
	for _, file := range files {
		text, _ := gallery.ReadFile(file)
		id := path.Base(path.Dir(file))
		if folders[id] == nil {
			folders[id] = Folder{}
		}
		folders[id][path.Base(file)] = string(text)
	}
	return Read(folders)
}
