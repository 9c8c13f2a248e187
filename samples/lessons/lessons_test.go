// Package lessons_test holds each lesson's quotations against what the page's panes would show.
// docs/lessons.md describes the format, and web/lessons/lesson.ts reads it for the page.
package lessons_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/service"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
)

// setup is a lesson's setup.json, with its shader and perhaps a trial's changes.
type setup struct {
	project.Document
	Panes   []string
	Replace []string
}

// quote is some lines that a pane shows in this order, or, if absent, never.
type quote struct {
	pane   string
	absent bool
	lines  []string
}

// state is the lesson as it opens, or with one trial's change, and what is quoted of it.
type state struct {
	name, change string
	quotes       []quote
}

var headingOrFence = regexp.MustCompile("(?ms)^## |^```(\\w*) ?([^\n]*)\n(.*?)\n```$")

// statesOf returns the opening state first. A trial lasts until the next heading.
func statesOf(markdown string) []*state {
	states := []*state{{name: "as it opens", change: "{}"}}
	current := states[0]
	for _, match := range headingOrFence.FindAllStringSubmatch(markdown, -1) {
		switch kind, rest, body := match[1], match[2], match[3]; {
		case match[0] == "## ":
			current = states[0]
		case kind == "try":
			current = &state{name: rest, change: body}
			states = append(states, current)
		default:
			current.quotes = append(current.quotes, quote{kind, rest == "absent", strings.Split(body, "\n")})
		}
	}
	return states
}

func (q quote) holds(shown []string) bool {
	for _, line := range q.lines {
		at := slices.IndexFunc(shown, regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*")).MatchString)
		if (at < 0) != q.absent {
			return false
		}
		shown = shown[at+1:]
	}
	return true
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, folder, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, name))
	check(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// load gives the fields of a change the place of the setup's own.
func load(t *testing.T, folder, change string) (s *setup) {
	t.Helper()
	var fields, changed map[string]json.RawMessage
	check(t, json.Unmarshal([]byte(read(t, folder, "setup.json")), &fields))
	check(t, json.Unmarshal([]byte(change), &changed))
	maps.Copy(fields, changed)
	merged, err := json.Marshal(fields)
	check(t, err)
	decoder := json.NewDecoder(strings.NewReader(string(merged)))
	decoder.DisallowUnknownFields()
	check(t, decoder.Decode(&s))
	s.Source = read(t, folder, "main.frag")
	if s.Replace != nil {
		if len(s.Replace) != 2 || strings.Count(s.Source, s.Replace[0]) != 1 {
			t.Fatalf("%q must be a text that the shader has once, and its replacement", s.Replace)
		}
		s.Source = strings.Replace(s.Source, s.Replace[0], s.Replace[1], 1)
	}
	return s
}

func ask[Request, Reply any](t *testing.T, kind protocol.Kind[Request, Reply], request Request) *Reply {
	t.Helper()
	data, err := protocol.Encode(&request)
	check(t, err)
	data, err = new(service.Service).Answer(string(kind), data)
	check(t, err)
	reply := new(Reply)
	check(t, protocol.Decode(data, reply))
	return reply
}

// shown returns a pane's lines: of a listing, its text; of tables, their captions and rows; of the timeline, its steps.
func (s *setup) shown(t *testing.T, pane string) (lines []string) {
	t.Helper()
	subject := protocol.Subject{Program: s.Program, Tab: project.Main}
	switch pane {
	case "problems":
		for _, problem := range ask(t, protocol.Compile, s.Program).Diagnostics {
			lines = append(lines, problem.Message)
		}
	case "timeline":
		for _, step := range ask(t, protocol.Retrace, protocol.TimelineRequest{Subject: subject}).Steps {
			lines = append(lines, step.ID)
		}
	case "reflection", "counts":
		for _, table := range *ask(t, protocol.Tabulate, protocol.ListRequest{Subject: subject, View: pane}) {
			lines = append(lines, table.Caption)
			for _, row := range slices.Insert(table.Rows, 0, table.Head) {
				lines = append(lines, strings.Join(row, " | "))
			}
		}
	default:
		listing := ask(t, protocol.List, protocol.ListRequest{Subject: subject, View: pane})
		if slices.ContainsFunc(listing.Diagnostics, protocol.Diagnostic.IsError) {
			t.Fatalf("%s: %+v", pane, listing.Diagnostics)
		}
		lines = strings.Split(listing.Text, "\n")
	}
	return lines
}

func (s *setup) verify(t *testing.T, quotes []quote) {
	warns := slices.ContainsFunc(quotes, func(q quote) bool { return q.pane == "problems" })
	if build := ask(t, protocol.Compile, s.Program); len(build.Diagnostics) > 0 && !warns || len(build.Passes) == 0 {
		t.Fatalf("no clean picture: %+v %s", build.Diagnostics, build.Unavailable)
	}
	for _, q := range quotes {
		if !slices.Contains(s.Panes, q.pane) {
			t.Errorf("the lesson quotes the pane %q, but does not open it", q.pane)
		} else if shown := s.shown(t, q.pane); !q.holds(shown) {
			t.Errorf("%+v does not hold of:\n%s", q, strings.Join(shown, "\n"))
		}
	}
}

func TestLessonsSayWhatTheCompilerDoes(t *testing.T) {
	texts, _ := filepath.Glob("*/lesson.md")
	if len(texts) < 8 {
		t.Fatalf("there are only %d lessons", len(texts))
	}
	for _, text := range texts {
		folder := filepath.Dir(text)
		t.Run(folder, func(t *testing.T) {
			states, opening := statesOf(read(t, folder, "lesson.md")), load(t, folder, "{}")
			if len(states[0].quotes) == 0 || len(states) < 2 {
				t.Error("a lesson needs something to look at, and something to try")
			}
			if opening.Pass != "" && !slices.Contains(opening.shown(t, "timeline"), opening.Pass) {
				t.Errorf("the timeline has no step %q to open at", opening.Pass)
			}
			for i, state := range states {
				t.Run(state.name, func(t *testing.T) {
					load(t, folder, state.change).verify(t, state.quotes)
					if i > 0 && !slices.ContainsFunc(state.quotes, func(q quote) bool { return !q.holds(opening.shown(t, q.pane)) }) {
						t.Error("all that is quoted was true before the change")
					}
				})
			}
		})
	}
}

func TestFalseQuotesDoNotHold(t *testing.T) {
	shown := []string{"%a = load float", "%b = fmul float %a, 2.0"}
	for markdown, want := range map[string]bool{
		"```top\nload\nfmul … 2.0\n```":   true,
		"```top\nfmul\nload\n```":         false,
		"```top\nload\nload\n```":         false,
		"```top\nfmul … 3.0\n```":         false,
		"```top absent\nphi\n```":         true,
		"```top absent\nphi\n= load\n```": false,
	} {
		if got := statesOf(markdown)[0].quotes[0].holds(shown); got != want {
			t.Errorf("%q: got %v", markdown, got)
		}
	}
}
