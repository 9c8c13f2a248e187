package editor

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
)

// This file explains the name at a place.

// Description is what a name means.
type Description struct {
	// Span is that of the name.
	Span diag.Span
	// Signatures are GLSL declarations. Of a function's overloads, the one that is called comes first.
	Signatures []string
	// Definition is where the user declared the name. A built-in has none.
	Definition diag.Span
}

// Describe explains the name at a place. There are no signatures if it is no name, or an unknown one.
func (s *Shader) Describe(at diag.Pos) Description {
	c, inCode := s.cursorAt(at)
	if !inCode || c.word == "" {
		return Description{}
	}
	description := Description{Span: c.span}
	if macro := s.macroAt(c); macro != nil {
		description.Signatures, description.Definition = []string{s.macroText(macro)}, macro.Span
		return description
	}
	d := s.meaning(c)
	if d != nil {
		description.Signatures, description.Definition = []string{d.Declaration}, d.Span
	}
	if d == nil || d.Kind == glsl.Function {
		s.addOverloads(&description, c.word)
	}
	return description
}

// macroAt returns the last definition of the word before the cursor's place, or the one at it.
func (s *Shader) macroAt(c cursor) *pp.Macro {
	for _, macro := range slices.Backward(s.outline.Macros) {
		if macro.Name == c.word && macro.Span.IsValid() && (macro.Span.Start <= c.at || s.sources.File(macro.Span.Start) != s.sources.File(c.at)) {
			return macro
		}
	}
	return nil
}

func (s *Shader) macroText(macro *pp.Macro) string {
	file := s.sources.File(macro.Definition.Start)
	return file.Text[file.Offset(macro.Definition.Start):file.Offset(macro.Definition.End)]
}

// meaning asks the checker, or where an error or a directive kept it from the word, looks in the scopes.
func (s *Shader) meaning(c cursor) *glsl.Definition {
	for _, mention := range s.outline.Mentions {
		if mention.Span == c.span && mention.Name == c.word {
			return mention.Definition
		}
	}
	if strings.HasSuffix(c.before, ".") {
		return nil
	}
	return s.variableNamed(c.word, c.at)
}

func (s *Shader) addOverloads(description *Description, name string) {
	add := func(signature string) {
		if !slices.Contains(description.Signatures, signature) {
			description.Signatures = append(description.Signatures, signature)
		}
	}
	for _, d := range s.outline.Definitions {
		if d.Name == name && d.Kind == glsl.Function {
			add(d.Declaration)
			if len(description.Signatures) == 1 {
				description.Definition = d.Span
			}
		}
	}
	for _, f := range s.outline.Target.Overloads(name) {
		add(f.String())
	}
}
