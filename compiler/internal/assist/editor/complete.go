package editor

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file lists what may be typed at a place.

// Completion is a word that may be typed.
type Completion struct {
	Name string
	// Kind is "function", "variable", "constant", "property", "type", "keyword" or "macro".
	Kind string
	// Detail is its declaration, if it has one.
	Detail string
	// Own marks the user's names.
	Own bool
}

var (
	kindOfDefinition = [...]string{glsl.Variable: "variable", glsl.Constant: "constant", glsl.Member: "property", glsl.Struct: "type", glsl.Function: "function"}
	kindOfName       = [...]string{builtins.KeywordKind: "keyword", builtins.TypeKind: "type", builtins.FunctionKind: "function",
		builtins.VariableKind: "variable", builtins.ConstantKind: "constant"}
	directives = []string{"define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "error", "extension", "include", "line", "pragma", "version"}
)

// Complete returns every word that may stand at a place. The editor narrows them by what is typed.
func (s *Shader) Complete(at diag.Pos) []Completion {
	c, inCode := s.cursorAt(at)
	before := strings.TrimRight(c.before, " \t\r\n")
	line := strings.Join(strings.Fields(c.before[strings.LastIndexAny(c.before, "\r\n")+1:]), "")
	switch {
	case !inCode:
		return nil
	case line == "#":
		return keywords(slices.Values(directives))
	case line == "#extension":
		return keywords(s.extensions)
	case strings.HasPrefix(line, "#extension"):
		return keywords(slices.Values([]string{"require", "enable", "warn", "disable"}))
	case strings.HasSuffix(before, "."):
		return s.members(s.typeBeforeDot(c, strings.TrimSuffix(before, ".")))
	case startsLayoutItem(before):
		return keywords(glsl.LayoutNames)
	}
	return s.names(at)
}

func keywords(words iter.Seq[string]) (list []Completion) {
	for word := range words {
		list = append(list, Completion{Name: word, Kind: "keyword"})
	}
	return list
}

func (s *Shader) extensions(yield func(string) bool) {
	for extension := range builtins.AllExtensions() {
		if extension.OfferedIn(s.outline.Target.Version) && !yield(extension.String()) {
			return
		}
	}
}

func startsLayoutItem(before string) bool {
	open := strings.LastIndexAny(before, "();{}")
	return open >= 0 && before[open] == '(' && lastWord(strings.TrimSpace(before[:open])) == "layout" &&
		(open == len(before)-1 || strings.HasSuffix(before, ","))
}

// typeBeforeDot asks the checker, or where an error kept it from that place, looks up a plain name.
func (s *Shader) typeBeforeDot(c cursor, operand string) *types.Type {
	dot := c.span.Start - diag.Pos(len(c.before)-len(operand))
	for _, selection := range s.outline.Selections {
		if selection.Span.Start <= dot && dot < selection.Span.End {
			return selection.Type
		}
	}
	if d := s.variableNamed(lastWord(operand), c.at); d != nil && d.Kind != glsl.Struct {
		return d.Type
	}
	return types.VoidType
}

func (s *Shader) members(t *types.Type) (list []Completion) {
	for _, field := range t.Fields {
		list = append(list, Completion{field.Name, "property", glsl.Declare(field.Type, field.Name), true})
	}
	if t.Kind == types.Vector {
		for _, letters := range glsl.SwizzleSets {
			for i := range t.Len {
				list = append(list, Completion{Name: letters[i : i+1], Kind: "property", Detail: t.Elem.String()})
				if i > 0 {
					list = append(list, Completion{Name: letters[:i+1], Kind: "property", Detail: types.VectorOf(t.Scalar, i+1).String()})
				}
			}
		}
	}
	if t.Kind == types.Array && s.outline.Target.Version.AtLeast(120, 300) {
		list = append(list, Completion{Name: "length", Kind: "function", Detail: "int length()"})
	}
	return list
}

func (s *Shader) names(at diag.Pos) (list []Completion) {
	listed := map[string]bool{}
	add := func(c Completion) {
		if !listed[c.Name] {
			listed[c.Name], list = true, append(list, c)
		}
	}
	for _, macro := range s.outline.Macros {
		if macro.Span.IsValid() && (macro.Span.End < at || s.sources.File(macro.Span.Start) != s.sources.File(at)) {
			add(Completion{macro.Name, "macro", s.macroText(macro), true})
		}
	}
	for d := range s.visible(at) {
		add(Completion{d.Name, kindOfDefinition[d.Kind], d.Declaration, true})
	}
	for name, kind := range s.outline.Target.Names() {
		add(Completion{Name: name, Kind: kindOfName[kind], Detail: s.builtinDetail(name, kind)})
	}
	return list
}

func (s *Shader) builtinDetail(name string, kind builtins.NameKind) string {
	switch kind {
	case builtins.FunctionKind:
		overloads := s.outline.Target.Overloads(name)
		if len(overloads) > 1 {
			return overloads[0].String() + " and " + strconv.Itoa(len(overloads)-1) + " more"
		}
		return overloads[0].String()
	case builtins.VariableKind, builtins.ConstantKind:
		return glsl.BuiltinVariable(s.outline.Target, name).Declaration
	}
	return ""
}
