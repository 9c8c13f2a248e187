package project

import (
	"reflect"
	"strings"
	"testing"
)

const shadertoyFixture = "\uFEFF" + `{"ver": "0.1", "info": {"name": "Ripples"}, "renderpass": [
 {"name": "Image", "type": "image", "code": "image", "inputs": [
  {"id": 258, "channel": 0, "ctype": "buffer", "sampler": {"filter": "nearest", "wrap": "clamp", "vflip": "false"}},
  {"id": "a", "channel": 1, "type": "texture", "filepath": "/media/a.jpg", "sampler": {"vflip": true}},
  {"id": "b", "channel": 2, "ctype": "video", "src": "/media/b.webm"},
  {"id": "c", "channel": 3, "type": "keyboard"}]},
 {"name": "Buf B", "type": "buffer", "code": "b", "outputs": [{"id": "258"}]},
 {"name": "Common", "type": "common", "code": "common"},
 {"name": "Sound", "type": "sound", "code": "sound"}]}`

func TestImportShadertoy(t *testing.T) {
	doc, notes, err := ImportShadertoy([]byte(shadertoyFixture))
	if err != nil {
		t.Fatal(err)
	}
	want := &Document{Title: "Ripples", Program: Program{
		Source: "image", Convention: Shadertoy, Tabs: map[Tab]string{BufferB: "b", Common: "common"},
		Channels: map[Tab]map[string]Channel{Main: {
			"iChannel0": {Source: "bufferB", Filter: "nearest", Wrap: "clamp"},
			"iChannel1": {Source: SourceNoise, Flip: true},
			"iChannel2": {Source: SourceNone},
			"iChannel3": {Source: SourceKeyboard},
		}},
	}}
	if !reflect.DeepEqual(doc, want) {
		t.Errorf("got  %+v\nwant %+v", doc, want)
	}
	if len(notes) != 3 {
		t.Fatalf("got notes %q", notes)
	}
	for i, word := range []string{"sound", "/media/a.jpg", "video"} {
		if !strings.Contains(notes[i], word) {
			t.Errorf("note %q does not mention %s", notes[i], word)
		}
	}
}

func TestImportRefusesOtherJSON(t *testing.T) {
	for _, text := range []string{"", "{", "[]", `{"name": 1}`, `{"renderpass": [{"type": "sound"}]}`} {
		if _, _, err := ImportShadertoy([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestImportSaysWhatItLeavesOutAndKeepsThatShort(t *testing.T) {
	second := strings.Repeat(`, {"type": "image", "name": "Again", "code": "second"}`, 1000)
	doc, notes, err := ImportShadertoy([]byte(`{"renderpass": [{"type": "image", "code": "first"}` + second + `]}`))
	if err != nil || doc.Source != "first" || len(notes) != maxNotes+1 || !strings.Contains(notes[0], "Again") {
		t.Errorf("got %+v with %d notes, %v", doc, len(notes), err)
	}
}
