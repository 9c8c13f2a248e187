package project_test

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"github.com/selenite/selenite/compiler/service"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
)

var documentSeeds = []string{
	`{"source": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) * f(); }", "convention": "shadertoy", "tab": "bufferA",
	  "tabs": {"common": "float f() { return iTime; }", "bufferA": "#version 300 es\nvoid mainImage(out vec4 c, vec2 p) { c = iMouse; }"},
	  "channels": {"main": {"iChannel0": {"source": "image", "image": "k", "filter": "mipmap", "wrap": "repeat", "flip": true}}},
	  "images": {"k": {"name": "a.png", "data": "AP8="}}, "title": "\u263e", "time": 1.5, "pixel": [0, 7], "pass": "cse", "lesson": "ssa"}`,
	`{"source": "precision mediump float; uniform vec3 tint[2]; // = 1, .5 [0, 2]\nvoid main() { gl_FragColor = vec4(tint[1], N); }",
	  "options": {"defines": {"N": "1"}, "glslVersion": "450", "env": "opengl", "O0": true, "fastMath": true, "enable": [], "disable": ["cse"]},
	  "uniforms": {"tint[1]": [0.25, -0, 1e9]}, "layout": {"open": {"top": false}, "front": {"output": "spirv"}, "sizes": {"left": 2}}}`,
	`{"source": "#version 300 es\nin lowp vec2 uv; out lowp vec4 c; void main() { c = uv.xyxy; }", "mesh": "cube", "stage": "frag",
	  "tabs": {"vertex": "#version 300 es\nuniform B { mat4 mvp; }; in vec4 pos; out vec2 uv; void main() { uv = pos.xy; gl_Position = mvp * pos; }"}}`,
	`{"source": "vec4 transition(vec2 uv) { return getToColor(uv) * progress; }", "compiler": "0.1.0"}`,
	`{"source": "uniform sampler2D u_buffer0; void main() {}"}`,
	`{"source": "cbuffer B { float gain; }; float4 f() : SV_Target { return gain; }", "language": "hlsl", "entry": "f"}`,
	`{"source": "", "language": "spirv", "binary": "AwIjBwAAAQAAAAAAAQAAAAAAAAA="}`,
	`{"source": "void main() {}", "ir": {"main": {"top": "define void @main() {\n ret void\n}", "bottom": null}}}`,
}

// Mutating a link's text seldom gets past base64 and DEFLATE, so each input is tried at every layer.
func FuzzDecodeLink(f *testing.F) {
	for _, seed := range documentSeeds {
		f.Add([]byte(seed))
	}
	f.Add(deflate([]byte(documentSeeds[0])))
	f.Add([]byte("index.html#" + linkOf(deflate([]byte(documentSeeds[1])))))
	f.Fuzz(func(t *testing.T, input []byte) {
		for _, link := range []string{string(input), linkOf(input), linkOf(deflate(input))} {
			if doc, err := project.DecodeLink(link); err == nil {
				checkReopens(t, doc)
				checkCompiles(t, doc)
			}
		}
	})
}

func FuzzImportShadertoy(f *testing.F) {
	f.Add([]byte(`{"info": {"name": "Ripples"}, "renderpass": [
	 {"name": "Image", "type": "image", "code": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) + f(); }", "inputs": [
	  {"id": 258, "channel": 0, "ctype": "buffer", "sampler": {"filter": "nearest", "wrap": "clamp", "vflip": "false", "srgb": true}},
	  {"id": "a", "channel": 1, "type": "texture", "filepath": "/a.jpg"}, {"channel": 2, "type": "keyboard"}]},
	 {"name": "Buf B", "type": "buffer", "code": "void mainImage(out vec4 c, vec2 p) { c = iDate; }", "outputs": [{"id": "258"}]},
	 {"type": "common", "code": "float f() { return iTime; }"}, {"type": "sound"}]}`))
	f.Add([]byte(`[{"Shader": {"renderpass": [{"type": "image", "inputs": [{"channel": 3, "ctype": "cubemap", "src": "/c.png"}, {"type": "volume"}],
	  "code": "#extension GL_OES_standard_derivatives : enable\nvoid mainImage(out vec4 c, vec2 p) { c = texture(iChannel3, p.xyx); }"}]}}, {}]`))
	f.Fuzz(func(t *testing.T, input []byte) {
		if doc, _, err := project.ImportShadertoy(input); err == nil {
			checkReopens(t, doc)
			checkCompiles(t, doc)
		}
	})
}

// deflater is kept, since making one costs more than all else that most inputs do.
var deflater, _ = flate.NewWriter(nil, flate.NoCompression)

func deflate(content []byte) []byte {
	var deflated bytes.Buffer
	deflater.Reset(&deflated)
	deflater.Write(content)
	deflater.Close()
	return deflated.Bytes()
}

func linkOf(deflated []byte) string { return "1." + base64.RawURLEncoding.EncodeToString(deflated) }

// checkReopens holds that a link and a project file both give the document back.
func checkReopens(t *testing.T, doc *project.Document) {
	link, linkErr := project.EncodeLink(doc)
	file, fileErr := project.EncodeFile(doc)
	if err := errors.Join(linkErr, fileErr); err != nil {
		t.Fatal(err)
	}
	fromLink, linkErr := project.DecodeLink(link)
	fromFile, fileErr := project.DecodeFile(string(file))
	if err := errors.Join(linkErr, fileErr); err != nil {
		t.Fatal(err)
	}
	for _, again := range []*project.Document{fromLink, fromFile} {
		if !same(reflect.ValueOf(again), reflect.ValueOf(doc)) || !reflect.DeepEqual(again.Plan(), doc.Plan()) {
			t.Fatalf("got  %#v\nwant %#v", again, doc)
		}
	}
}

// same is reflect.DeepEqual, but for taking an empty map or slice to be a nil one.
func same(x, y reflect.Value) bool {
	switch x.Kind() {
	case reflect.Pointer:
		return x.IsNil() == y.IsNil() && (x.IsNil() || same(x.Elem(), y.Elem()))
	case reflect.Struct:
		for i := range x.NumField() {
			if !same(x.Field(i), y.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Map:
		for key, value := range x.Seq2() {
			if other := y.MapIndex(key); !other.IsValid() || !same(value, other) {
				return false
			}
		}
		return x.Len() == y.Len()
	case reflect.Slice:
		return x.Len()+y.Len() == 0 || reflect.DeepEqual(x.Interface(), y.Interface())
	}
	return x.Equal(y)
}

// checkCompiles asks what the page would. The document may have errors, but the compiler no fault.
func checkCompiles(t *testing.T, doc *project.Document) {
	if got, want := doc.MainUnit(), doc.Plan().Unit(project.Main); !reflect.DeepEqual(got, want) {
		t.Fatalf("the main unit is %+v, and the plan's %+v", got, want)
	}
	var s service.Service
	ask := func(kind string, request any) {
		data, _ := json.Marshal(request)
		if _, err := s.Answer(kind, data); err != nil {
			t.Fatal(err)
		}
	}
	ask(string(protocol.Compile), doc.Program)
	for _, view := range []string{"top", "bottom", "glsl", "spirv"} {
		ask(string(protocol.List), protocol.ListRequest{Subject: protocol.Subject{Program: doc.Program, Tab: doc.CurrentTab()}, View: view})
	}
}
