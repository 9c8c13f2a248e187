package project

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"reflect"
	"strings"
	"testing"
)

func linkTo(content string) string {
	var deflated bytes.Buffer
	writer, _ := flate.NewWriter(&deflated, flate.BestSpeed)
	writer.Write([]byte(content))
	writer.Close()
	return "https://example.test/index.html#1." + base64.RawURLEncoding.EncodeToString(deflated.Bytes())
}

func TestLinkCarriesEveryField(t *testing.T) {
	doc := &Document{
		Program: Program{
			Source: "// ☾ <b>\r\nvoid main() {}", Language: "glsl", Stage: "frag", Entry: "main", Convention: Sandbox,
			Tabs: map[Tab]string{BufferA: ""}, Mesh: "cube",
			Options: Options{GLSLVersion: "450", O0: true, Disable: []string{"cse"}, Defines: map[string]string{"N": "2"}},
		},
		Title: "Moon", Uniforms: map[string][]float64{"k[1]": {0.25}}, Time: new(0.0), Tab: BufferA,
		Layout: Layout{Open: map[string]bool{"top": false}}, Pass: "cse", Pixel: &[2]int{0, 7}, Compiler: "0.1.0",
	}
	doc.SetChannel(Main, "u_tex0", Channel{Source: SourceImage, Image: doc.AddImage(Image{"a.png", []byte{0, 255}})})
	link, err := EncodeLink(doc)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := DecodeLink(link); err != nil || !reflect.DeepEqual(got, doc) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, doc)
	}
}

func TestLinkNeedsOnlySource(t *testing.T) {
	doc, err := DecodeLink(linkTo(`{"source": "", "fromTheFuture": [1]}`))
	if err != nil || !reflect.DeepEqual(doc, &Document{}) {
		t.Errorf("got %+v, %v", doc, err)
	}
}

func TestBadLinksSayWhy(t *testing.T) {
	whole := linkTo(`{"source": "void main() { gl_FragColor = vec4(1.0); }"}`)
	for link, want := range map[string]error{
		"#top":               ErrNotLink,
		"#2.AAAA":            ErrLinkTooNew,
		whole[:len(whole)-9]: ErrLinkCutShort,
		whole + "…":          ErrLinkCutShort,
		linkTo(`{"source": "` + strings.Repeat(" ", MaxLinkContent) + `"}`): ErrLinkTooLarge,
	} {
		if _, err := DecodeLink(link); !errors.Is(err, want) {
			t.Errorf("%.60s: got %v, want %v", link, err, want)
		}
	}
	for content, want := range map[string]string{`{}`: `no "source"`, `[]`: "JSON object", `{"source": "", "time": "1"}`: `time" cannot be a JSON string`} {
		if _, err := DecodeLink(linkTo(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", content, err, want)
		}
	}
}

func TestSmallLinkCannotHoldMillionsOfValues(t *testing.T) {
	bomb := linkTo(`{"source": "", "options": {"disable": [` + strings.Repeat(`"cse",`, 1_000_000) + `"cse"]}}`)
	if _, err := DecodeLink(bomb); !errors.Is(err, errTooManyValues) {
		t.Errorf("a link of %d bytes: got %v", len(bomb), err)
	}
	commas := `\"` + strings.Repeat(",[{", maxValues)
	if _, err := DecodeLink(linkTo(`{"source": "` + commas + `"}`)); err != nil {
		t.Errorf("what is inside a string was counted: %v", err)
	}
}
