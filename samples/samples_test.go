package samples

import (
	"os"
	"testing"
)

// That each sample compiles is tested with the service, and its picture in the browser.
func TestEverySampleIsComplete(t *testing.T) {
	all := Gallery()
	if len(all) < 16 || all[0].Source != Welcome().Source {
		t.Fatalf("the gallery has %d samples, or does not begin with the welcome", len(all))
	}
	for _, sample := range all {
		if sample.Title == "" || sample.Description == "" || sample.Source == "" {
			t.Errorf("%s lacks a title, a description or a main tab", sample.ID)
		}
		if _, err := os.Stat("gallery/" + sample.ID + "/thumbnail.webp"); err != nil {
			t.Errorf("%v; run npm run pictures", err)
		}
	}
}
