//go:build !lean

package service

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/internal/protocol"
)

func init() { handle(protocol.Link, (*Service).link) }

func (s *Service) link(request *protocol.LinkRequest) (*protocol.Text, error) {
	l := &linker{places: map[diag.Span]int{}, origins: map[[2]int]int{}}
	l.Links = protocol.Links{Places: []protocol.Place{}, Origins: [][2]int{}, Views: map[string]protocol.LinkedView{}, Removed: []protocol.Range{}}
	if sh, err := s.subject(&request.Subject); err == nil && !sh.Failed() {
		if err := l.linkViews(sh, request.Views); err != nil {
			return nil, err
		}
	}
	data, err := json.Marshal(l.Links)
	return new(protocol.Text(data)), err
}

// linker numbers places and origins as it meets them.
type linker struct {
	protocol.Links
	shader *shader
	// expansions are in the order of their uses.
	expansions []diag.Expansion
	places     map[diag.Span]int
	origins    map[[2]int]int
}

func (l *linker) linkViews(sh *shader, names []string) error {
	l.shader, l.expansions = sh, slices.Clone(sh.Sources.Expansions)
	slices.SortStableFunc(l.expansions, func(x, y diag.Expansion) int { return cmp.Compare(x.Use.Start, y.Use.Start) })
	for _, name := range names {
		view := views[name]
		if view == nil {
			return fmt.Errorf("there is no view %q", name)
		}
		if unitFor(name, &sh.unit) != &sh.unit || name == string(sh.unit.Parts[0].Tab) {
			// Edited IR is the source now, and what comes before it has no links.
			continue
		}
		listing, _ := view(sh)
		linked, module := protocol.LinkedView{Lines: strings.Count(listing.Text, "\n") + 1, Marks: [][2]int{}}, sh.moduleOf(name)
		for _, mark := range listing.Marks {
			if origin := l.origin(module, mark.Location); origin >= 0 {
				linked.Marks = append(linked.Marks, [2]int{int(mark.Line), origin})
			}
		}
		linked.Marks = slices.Compact(linked.Marks)
		l.Views[name] = linked
	}
	if bottom, report := sh.Bottom(sh.Output()); !report.Failed() {
		l.findRemoved(bottom)
	}
	return nil
}

// moduleOf returns the module whose table of locations a view's marks refer to.
func (sh *shader) moduleOf(view string) (module *ir.Module) {
	switch view {
	case "bottom", "glsl":
		module, _ = sh.Bottom(sh.Output())
	case "spirv":
		module, _ = sh.BottomForSPIRV()
	default:
		module = sh.Top
	}
	return module
}

// origin returns -1 for nowhere. A wrapper's code stands for the call that it was inlined at, if any.
func (l *linker) origin(module *ir.Module, location ir.Location) int {
	chain := []diag.Span{location.Span}
	for location.InlinedAt != 0 {
		location = module.Location(location.InlinedAt)
		chain = append(chain, location.Span)
	}
	origin := -1
	for _, span := range slices.Backward(chain) {
		key := [2]int{l.place(span), origin}
		if key[0] < 0 {
			continue
		}
		if _, known := l.origins[key]; !known {
			l.origins[key], l.Origins = len(l.Origins), append(l.Origins, key)
		}
		origin = l.origins[key]
	}
	return origin
}

// maxMacros keeps a huge expression of macros from making the reply quadratic.
const maxMacros = 16

// place returns -1 for a span that is in no tab.
func (l *linker) place(span diag.Span) int {
	if index, known := l.places[span]; known {
		return index
	}
	place := protocol.Place{Range: l.shader.locate(span)}
	if place.Tab == "" {
		return -1
	}
	uses := l.expansions[sort.Search(len(l.expansions), func(i int) bool { return l.expansions[i].Use.Start >= span.Start }):]
	for _, expansion := range uses[:min(len(uses), maxMacros)] {
		definition := l.shader.locate(expansion.Definition)
		// A statement that holds others does not take on their macros.
		if span.Contains(expansion.Use) && l.lineOf(expansion.Use) == l.lineOf(span) && definition.Tab != "" && !slices.Contains(place.Macros, definition) {
			place.Macros = append(place.Macros, definition)
		}
	}
	l.places[span], l.Places = len(l.Places), append(l.Places, place)
	return l.places[span]
}

// lineOf returns where the line starts that a span starts on.
func (l *linker) lineOf(span diag.Span) diag.Pos {
	file := l.shader.Sources.File(span.Start)
	if file == nil {
		return 0
	}
	return file.LineSpan(file.Line(file.Offset(span.Start))).Start
}

// findRemoved lists the lines whose work is gone. A load that survives may serve a later line, so it
// keeps only a line that computes nothing.
func (l *linker) findRemoved(bottom *ir.Module) {
	top, working, loading := l.shader.Top, map[diag.Pos]bool{}, map[diag.Pos]bool{}
	for _, f := range bottom.Funcs {
		f.Body.Walk(func(v *ir.Value) {
			lines := working
			if v.Op == ir.OpLoad || v.Op == ir.OpMember || v.Op == ir.OpIndex {
				lines = loading
			}
			for loc := v.Loc; loc != 0; loc = bottom.Location(loc).InlinedAt {
				lines[l.lineOf(bottom.Location(loc).Span)] = true
			}
		})
	}
	for _, f := range top.Funcs {
		f.Body.Walk(func(v *ir.Value) {
			span, kind := top.Location(v.Loc).Span, kindOf(v)
			line := l.lineOf(span)
			if working[line] || kind == uncountedOps || loading[line] && (kind == memoryOps || kind == moveOps) {
				return
			}
			working[line] = true
			if place := l.shader.locate(span); place.Tab != "" {
				l.Removed = append(l.Removed, place)
			}
		})
	}
}
