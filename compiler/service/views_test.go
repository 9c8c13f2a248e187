package service

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
)

const inspected = `#version 300 es
precision highp float;
#define WAVE(x) sin(x * 3.0)
struct Lamp { float power; vec3 colour; };
layout(std140) uniform Scene { float gain; Lamp lamps[2]; layout(row_major) mat2 turn; };
uniform sampler2D picture;
out vec4 color;
float root(float x) {
  return sqrt(x);
}
void main() {
  float unused = cos(gain);
  color = texture(picture, vec2(root(gain), WAVE(lamps[1].power)));
  if (gain > 1.0) discard;
}
`

func inspectedSubject() protocol.Subject {
	return protocol.Subject{Program: project.Program{Source: inspected}, Tab: project.Main}
}

func TestLinksGoThroughInliningAndMacros(t *testing.T) {
	var s Service
	var links protocol.Links
	request := protocol.LinkRequest{Subject: inspectedSubject(), Views: []string{"bottom", "glsl", "spirv", "preprocessed"}}
	if err := json.Unmarshal([]byte(*ask(t, &s, protocol.Link, request)), &links); err != nil {
		t.Fatal(err)
	}
	text := func(r protocol.Range) string { return inspected[r.From:r.To] }
	// sources spells all that the line with a word comes from.
	sources := func(view, word string) (all string) {
		lines := strings.Split(ask(t, &s, protocol.List, protocol.ListRequest{Subject: request.Subject, View: view}).Text, "\n")
		line := 1 + slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, word) })
		for _, mark := range links.Views[view].Marks {
			for origin := mark[1]; origin >= 0 && mark[0] == line; origin = links.Origins[origin][1] {
				place := links.Places[links.Origins[origin][0]]
				all += text(place.Range) + "|"
				for _, macro := range place.Macros {
					all += text(macro) + "|"
				}
			}
		}
		return all
	}
	for _, c := range [][3]string{{"bottom", "fSqrt", "sqrt(x)|root(gain)|"}, {"spirv", "Sqrt", "sqrt(x)|root(gain)|"}, {"glsl", "sqrt", "sqrt(x)|root(gain)|"},
		{"bottom", "fSin", "WAVE(x) sin(x * 3.0)"}, {"preprocessed", "sin(", "color = texture("}} {
		if got := sources(c[0], c[1]); !strings.Contains(got, c[2]) {
			t.Errorf("%s in %s comes from %s, not %s", c[1], c[0], got, c[2])
		}
	}
	if len(links.Removed) != 1 || strings.Count(inspected[:links.Removed[0].From], "\n") != 11 {
		t.Errorf("removed %v, not just the unused cosine", links.Removed)
	}
}

func TestTimelineShowsOnlyWhatAStepChanges(t *testing.T) {
	var s Service
	request := protocol.TimelineRequest{Subject: inspectedSubject(), Step: "inline"}
	timeline := ask(t, &s, protocol.Retrace, request)
	steps := timeline.Steps
	if first, last := steps[0], steps[len(steps)-1]; first.ID != "top" || last.ID != "bottom" || last.Instructions >= first.Instructions || steps[timeline.Selected].Pass != "inline" {
		t.Fatalf("%+v", steps)
	}
	if !strings.Contains(timeline.Before, `call fastcc float @"root`) || strings.Contains(timeline.After, "@\"root") {
		t.Errorf("inlining turns\n%s\ninto\n%s", timeline.Before, timeline.After)
	}
	_, test, _ := strings.Cut(timeline.Before, "fcmp")
	if !strings.HasSuffix(timeline.After, test) {
		t.Errorf("the code after the call has changed, from\n%s\nto\n%s", timeline.Before, timeline.After)
	}
	request.Program.Options.Disable = []string{"promote"}
	if slices.ContainsFunc(ask(t, &s, protocol.Retrace, request).Steps, func(step protocol.Step) bool { return step.Pass == "promote" }) {
		t.Error("a pass that is off has a step")
	}
}

func TestTables(t *testing.T) {
	for view, rows := range map[string][]string{
		"reflection": {"Scene: std140, 112 bytes", "[lamps[0].colour highp vec3 32 12 ]", "[lamps Lamp[2] 16 64 32]", "[turn highp mat2 80 32 16 a row]", "[picture lowp sampler2D"},
		"counts":     {"[Arithmetic 5 4]", "[Texture 1 1]", "[Call 1 0]"},
	} {
		got := fmt.Sprint(*ask(t, new(Service), protocol.Tabulate, protocol.ListRequest{Subject: inspectedSubject(), View: view}))
		for _, row := range rows {
			if !strings.Contains(got, row) {
				t.Errorf("%s lacks %s", got, row)
			}
		}
	}
}

func TestExplainCountsInTheEditorsUnits(t *testing.T) {
	if e := ask(t, new(Service), protocol.Explain, protocol.ExplainRequest{Text: "; é\n0x3FB99999A0000000", Offset: 5}); e.Title != "0.1" || e.From != 4 || e.To != 22 {
		t.Errorf("%+v", e)
	}
}
