// Package samples holds the playground's gallery. It is part of the page, not of the compiler's API.
//
// A sample is a folder: sample.json is a document without its texts, and each text is a file named
// for its tab, such as main.frag or bufferA.frag.
package samples

import (
	"embed"
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/selenite/selenite/internal/project"
)

// The thumbnails are left out: the page fetches them when the gallery opens.
//
//go:embed gallery/*/sample.json gallery/*/*.frag gallery/*/*.vert gallery/*/*.comp gallery/*/*.glsl gallery/*/*.hlsl
var gallery embed.FS

// Sample is one entry of the gallery.
type Sample struct {
	project.Document
	// ID is the folder's name.
	ID          string `json:"-"`
	Description string `json:"description"`
}

// Gallery returns a fresh copy of every sample, in order.
func Gallery() []*Sample {
	var all []*Sample
	for _, folder := range must(gallery.ReadDir("gallery")) {
		all = append(all, load(gallery, "gallery/"+folder.Name()))
	}
	return all
}

// Welcome returns the sample that a first visit opens.
func Welcome() *project.Document {
	return &load(gallery, "gallery/"+must(gallery.ReadDir("gallery"))[0].Name()).Document
}

func load(files fs.FS, folder string) *Sample {
	sample := &Sample{ID: path.Base(folder)}
	must(0, json.Unmarshal(must(fs.ReadFile(files, folder+"/sample.json")), sample))
	for _, file := range must(fs.ReadDir(files, folder)) {
		name, _, _ := strings.Cut(file.Name(), ".")
		if tab := project.Tab(name); slices.Contains(project.AllTabs, tab) {
			sample.SetText(tab, string(must(fs.ReadFile(files, folder+"/"+file.Name()))))
		}
	}
	return sample
}

// must serves for reading what is embedded, which a test has read before.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
