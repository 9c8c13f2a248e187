//go:build js && wasm

package main

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/wasm/playground/ui"
)

// The keys of drafts in local storage. Pictures are stored apart, so that typing does not rewrite them.
const (
	draftPrefix = "selenite.draft."
	imagePrefix = "selenite.image."
	draftFormat = 1
)

// draft is a stored format: see project.Document.
type draft struct {
	Format int `json:"format"`
	// Saved is in milliseconds since 1970.
	Saved    float64          `json:"saved"`
	Document project.Document `json:"document"`

	id string
}

func writeDraft(d draft) error {
	stored := ui.Local.Keys(imagePrefix)
	images := d.Document.Images
	d.Format, d.Document.Images = draftFormat, nil
	for key, image := range images {
		project.Put(&d.Document.Images, key, project.Image{Name: image.Name})
	}
	data, err := json.Marshal(d)
	if err != nil {
		return err
	}
	// The text goes first: a picture that does not fit must not cost the user their typing.
	if err := ui.Local.Set(draftPrefix+d.id, string(data)); err != nil {
		return err
	}
	for key, image := range images {
		if !slices.Contains(stored, imagePrefix+key) {
			dropUnusedImages()
			err = cmp.Or(err, ui.Local.Set(imagePrefix+key, base64.StdEncoding.EncodeToString(image.Data)))
		}
	}
	return err
}

// readDraft returns a draft without the data of its pictures.
func readDraft(id string) (d draft, ok bool) {
	d.id = id
	err := json.Unmarshal([]byte(ui.Local.Get(draftPrefix+id)), &d)
	return d, err == nil && d.Format <= draftFormat
}

// withImages returns the draft's document, whole and free to be changed.
func (d draft) withImages() *project.Document {
	doc := d.Document
	doc.Images = maps.Clone(doc.Images)
	for key, image := range doc.Images {
		if image.Data == nil {
			// A picture that storage had no room for reads black.
			image.Data, _ = base64.StdEncoding.DecodeString(ui.Local.Get(imagePrefix + key))
			doc.Images[key] = image
		}
	}
	return &doc
}

func readDrafts() map[string]draft {
	drafts := map[string]draft{}
	for _, key := range ui.Local.Keys(draftPrefix) {
		if d, ok := readDraft(strings.TrimPrefix(key, draftPrefix)); ok {
			drafts[d.id] = d
		}
	}
	return drafts
}

func deleteDraft(id string) {
	ui.Local.Remove(draftPrefix + id)
	dropUnusedImages()
}

// dropUnusedImages searches the drafts' text, so that it spares the pictures of a newer format too.
func dropUnusedImages() {
	var drafts []string
	for _, key := range ui.Local.Keys(draftPrefix) {
		drafts = append(drafts, ui.Local.Get(key))
	}
	for _, key := range ui.Local.Keys(imagePrefix) {
		if !slices.ContainsFunc(drafts, func(text string) bool { return strings.Contains(text, strings.TrimPrefix(key, imagePrefix)) }) {
			ui.Local.Remove(key)
		}
	}
}
