//go:build !lean

package service

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/assist/debug"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
)

const (
	maxExcerpt      = 80
	maxNotesOnALine = 4
	maxExpressions  = 64
	shownDigits     = 5
)

func (p *debuggedPixel) view(position int, tab project.Tab) *protocol.DebugView {
	view := &protocol.DebugView{
		Position: position, Length: len(p.Events), Operations: p.Operations, NonFinite: p.nonFinite(),
		Here: p.shader.locate(p.Span(position)), HereInListing: p.listed[p.Events[position].Value],
		Calls: []string{p.Module.Entry().Name}, Expressions: p.expressions(position),
	}
	view.Outcome, view.Swatch = p.outcome()
	for _, call := range p.Calls(position) {
		view.Calls = append(view.Calls, p.Events[call].Value.Callee().Name)
	}
	view.Source, view.Listing = p.notes(position, tab)
	return view
}

func (p *debuggedPixel) outcome() (text, swatch string) {
	switch c := p.Color; {
	case p.Stopped != nil:
		text = "Stopped: " + p.Stopped.Error()
	case p.Discarded:
		text = "Discarded"
	default:
		text, swatch = fmt.Sprintf("(%.5g, %.5g, %.5g, %.5g)", c[0], c[1], c[2], c[3]), fmt.Sprintf("color(srgb %f %f %f)", c[0], c[1], c[2])
	}
	if p.Truncated {
		text += fmt.Sprintf(" (only the first %d steps are kept)", debug.MaxEvents)
	}
	return text, swatch
}

func (p *debuggedPixel) nonFinite() string {
	if p.FirstNonFinite < 0 {
		return ""
	}
	span, what := p.Span(p.FirstNonFinite), "infinity"
	if strings.Contains(formatValue(p.Events[p.FirstNonFinite].Result), "NaN") {
		what = "NaN"
	}
	return fmt.Sprintf("First %s: %s, line %d", what, p.shader.excerpt(span), p.shader.Sources.Position(span.Start).PhysicalLine)
}

func (sh *shader) excerpt(span diag.Span) string {
	file := sh.Sources.File(span.Start)
	if file == nil || file.Binary {
		return ""
	}
	text := []rune(strings.Join(strings.Fields(file.Text[file.Offset(span.Start):min(file.Offset(span.End), len(file.Text))]), " "))
	if len(text) > maxExcerpt {
		return string(text[:maxExcerpt]) + "…"
	}
	return string(text)
}

// expressions lists what the current line has computed, the latest first, and each piece of text once.
func (p *debuggedPixel) expressions(position int) (list []protocol.Expression) {
	for _, i := range slices.Backward(p.Line(position)) {
		e := &p.Events[i]
		if op := e.Value.Op; op.Is(ir.OwnsRegions|ir.Terminates) || op == ir.OpStore && p.arguments[e.Value.Args[0]] {
			continue
		}
		text := p.shader.excerpt(p.Span(i))
		if len(list) < maxExpressions && !slices.ContainsFunc(list, func(listed protocol.Expression) bool { return listed.Text == text }) {
			list = append(list, protocol.Expression{Range: p.shader.locate(p.Span(i)), Text: text, Value: formatValue(e.Result), Paintable: e.Result.Type.IsNumeric()})
		}
	}
	return list
}

// notes gives each line of source what it last assigned, tested or returned, and each line of IR its last value.
func (p *debuggedPixel) notes(position int, tab project.Tab) (source, listing []protocol.Note) {
	type entry struct{ label, value string }
	entries, listed := map[int][]entry{}, map[int]string{}
	for _, i := range p.Latest(position) {
		e := &p.Events[i]
		value := formatValue(e.Result)
		listed[p.listed[e.Value]] = value
		if label, shown := p.label(e.Value); shown && p.shader.locate(p.Span(i)).Tab == tab {
			line := p.shader.Sources.Position(p.Span(i).Start).PhysicalLine
			entries[line] = append(slices.DeleteFunc(entries[line], func(old entry) bool { return old.label == label }), entry{label, value})
		}
	}
	for _, line := range slices.Sorted(maps.Keys(entries)) {
		var texts []string
		for _, e := range entries[line][max(len(entries[line])-maxNotesOnALine, 0):] {
			texts = append(texts, e.label+e.value)
		}
		source = append(source, protocol.Note{Line: line, Text: strings.Join(texts, "  ")})
	}
	delete(listed, 0)
	for _, line := range slices.Sorted(maps.Keys(listed)) {
		listing = append(listing, protocol.Note{Line: line, Text: listed[line]})
	}
	return source, listing
}

// label returns what stands before an instruction's value beside the source, if that is worth showing.
func (p *debuggedPixel) label(v *ir.Value) (label string, shown bool) {
	switch {
	case v.Op == ir.OpIf || v.Op == ir.OpSwitch || v.Op == ir.OpDiscardIf:
		return "", true
	case v.Op == ir.OpReturn:
		return "returns ", true
	case v.Op == ir.OpStore:
		name := placeName(v.Args[0])
		return name + " = ", name != "" && !p.arguments[v.Args[0]]
	}
	// Once variables have left memory, only the names of values are left of them.
	return v.Name + " = ", v.Name != "" && p.Module.Level != ir.Top
}

func placeName(pointer *ir.Value) string {
	switch {
	case pointer.Op == ir.OpMember:
		return strings.TrimPrefix(placeName(pointer.Args[0])+"."+pointer.Args[0].Type.Elem.Fields[pointer.Imm].Name, ".")
	case pointer.Op == ir.OpIndex && pointer.Args[1].Op == ir.OpConst:
		return placeName(pointer.Args[0]) + "[" + pointer.Args[1].String() + "]"
	case pointer.Op == ir.OpIndex:
		return placeName(pointer.Args[0]) + "[…]"
	case pointer.Op == ir.OpGlobal:
		return pointer.Global().Name
	}
	return pointer.Name
}

func formatValue(c ir.Constant) string {
	switch {
	case c.Type.Kind == types.Float || c.Type.Kind == types.Double:
		return strconv.FormatFloat(c.Float(0), 'g', shownDigits, 64)
	case c.Type.IsScalar():
		return c.String()
	}
	parts := make([]string, c.Type.Members())
	for i := range parts {
		parts[i] = formatValue(*c.Member(i))
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
