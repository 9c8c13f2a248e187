package service

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/samples"
)

// ask goes through the encoding, as the page does.
func ask[Request, Reply any](t *testing.T, s *Service, kind protocol.Kind[Request, Reply], request Request) *Reply {
	t.Helper()
	data, err := protocol.Encode(&request)
	if err != nil {
		t.Fatal(err)
	}
	if data, err = s.Answer(string(kind), data); err != nil {
		t.Fatal(err)
	}
	reply := new(Reply)
	if err := protocol.Decode(data, reply); err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestEverySampleCompilesCleanlyInEveryPane(t *testing.T) {
	for _, sample := range samples.Gallery() {
		t.Run(sample.ID, func(t *testing.T) {
			var s Service
			build := ask(t, &s, protocol.Compile, sample.Program)
			if len(build.Diagnostics) > 0 || (build.Unavailable != "") != (sample.Stage == "comp") {
				t.Fatalf("%+v %s", build.Diagnostics, build.Unavailable)
			}
			for _, unit := range sample.Plan().Units {
				for _, view := range []string{"top", "bottom", "glsl", "spirv"} {
					listing := ask(t, &s, protocol.List, protocol.ListRequest{Subject: protocol.Subject{Program: sample.Program, Tab: unit.Tab}, View: view})
					if len(listing.Diagnostics) > 0 || !slices.ContainsFunc(listing.Lines, func(r protocol.Range) bool { return r.Tab != "" }) {
						t.Errorf("%s of %s has no line from the source: %+v", view, unit.Name, listing.Diagnostics)
					}
				}
			}
		})
	}
}

func TestPlacesAreInTheEditorsUnits(t *testing.T) {
	program := project.Program{Source: "\uFEFF// 🌙é\r\nvoid mainImage(out vec4 c, vec2 p) {\r\n c = oops; }"}
	got := ask(t, new(Service), protocol.Compile, program).Diagnostics
	if want := (protocol.Range{Tab: project.Main, From: 49, To: 53}); len(got) != 1 || got[0].Range != want || got[0].Line != 3 || got[0].Column != 6 {
		t.Errorf("got %+v, want %+v at 3:6", got, want)
	}
}

func TestBlockMembersArePlacedByTheirBytes(t *testing.T) {
	build := ask(t, new(Service), protocol.Compile, project.Program{Source: `#version 300 es
precision highp float;
struct S { float a; vec2 b[2]; };
layout(std140) uniform B { float u_time; S s; } blocks[2];
out vec4 c;
void main() { c = vec4(blocks[1].s.b[1], 0, 1); }`})
	uniforms := build.Passes[0].Uniforms
	last := uniforms[7]
	if want := (&protocol.Member{Block: "B[1]", Offset: 48, Scalar: "float", Columns: 1, Rows: 2}); last.Name != "blocks[1].s.b[1]" || !reflect.DeepEqual(last.Member, want) {
		t.Errorf("got %s at %+v, want %+v", last.Name, last.Member, want)
	}
	if uniforms[0].Kind != "time" || len(build.Controls) != 6 {
		t.Errorf("u_time is fed %q, and there are %d controls", uniforms[0].Kind, len(build.Controls))
	}
}

func TestManyLargeUniformsAreNotAllTakenApart(t *testing.T) {
	var source strings.Builder
	for i := range 100 {
		fmt.Fprintf(&source, "uniform vec4 a%d[4096];\n", i)
	}
	source.WriteString("uniform float last;\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(last); }")
	controls := ask(t, new(Service), protocol.Compile, project.Program{Source: source.String()}).Controls
	if len(controls) != maxShaderLeaves+97 || controls[len(controls)-1].Name != "last" {
		t.Errorf("got %d controls", len(controls))
	}
}

// A trace from the page's own binary has no files or lines, but must still name the functions.
func TestFaultIsCaughtAndTraced(t *testing.T) {
	handlers["fail"] = func(s *Service, _ []byte) ([]byte, error) { return nil, s.shaders[shaderKey{}].regenerateForWebGL() }
	defer delete(handlers, "fail")
	if _, err := new(Service).Answer("fail", nil); err == nil || !strings.Contains(err.Error(), "regenerateForWebGL") {
		t.Errorf("got %v", err)
	}
}

func TestWhatWebGLCannotRunIsNoError(t *testing.T) {
	for source, reason := range map[string]string{
		"#version 450\nuniform double d; out vec4 c; void main() { c = vec4(d * d); }": "double",
		"#version 300 es\nout highp ivec4 c; void main() { c = ivec4(1); }":            "floating-point colour",
	} {
		build := ask(t, new(Service), protocol.Compile, project.Program{Source: source})
		if len(build.Diagnostics)+len(build.Passes) > 0 || !strings.Contains(build.Unavailable, reason) {
			t.Errorf("%q: got %+v", source, build)
		}
	}
}

func TestUnknownOptionsAreReported(t *testing.T) {
	got := ask(t, new(Service), protocol.Compile, project.Program{Stage: "mesh"}).Diagnostics
	if len(got) != 1 || !strings.Contains(got[0].Message, `unknown stage "mesh"`) {
		t.Errorf("got %+v", got)
	}
	if _, err := new(Service).Answer("unheard of", nil); !errors.Is(err, ErrLeftOut) {
		t.Errorf("got %v", err)
	}
}
