// Package samples reads the playground's gallery. It is part of the page, not of the compiler's API.
//
// A sample is a folder: sample.json is a document without its texts, and each text is a file named
// for its tab, such as main.frag or bufferA.frag. Only the first sample is in the page's binary;
// web/gallery.ts has the files of all, and is fetched when the gallery opens.
package samples

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/selenite/selenite/internal/project"
)

var (
	//go:embed gallery/01-moonrise/sample.json
	welcomeDocument string
	//go:embed gallery/01-moonrise/main.frag
	welcomeSource string
)

// Sample is one entry of the gallery.
type Sample struct {
	project.Document
	// ID is the folder's name.
	ID          string `json:"-"`
	Description string `json:"description"`
}

// Folder holds the text of a sample's files, by their names.
type Folder map[string]string

// Read returns the samples in the order of their folders' names.
func Read(folders map[string]Folder) []*Sample {
	var all []*Sample
	for _, id := range slices.Sorted(maps.Keys(folders)) {
		all = append(all, folders[id].sample(id))
	}
	return all
}

// Welcome returns the sample that a first visit opens.
func Welcome() *project.Document {
	return &Folder{"sample.json": welcomeDocument, "main.frag": welcomeSource}.sample("").Document
}

func (f Folder) sample(id string) *Sample {
	sample := &Sample{ID: id}
	if err := json.Unmarshal([]byte(f["sample.json"]), sample); err != nil {
		panic(err) // Tests have read every sample.
	}
	for file, text := range f {
		if name, _, _ := strings.Cut(file, "."); slices.Contains(project.AllTabs, project.Tab(name)) {
			sample.SetText(project.Tab(name), text)
		}
	}
	return sample
}
