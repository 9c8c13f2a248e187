package pipeline

import (
	"cmp"
	"strings"

	"github.com/selenite/selenite/compiler/internal/assist/warn"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/lower"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
)

// frontEnds set Top, and Tree if the language has one, unless they report an error. Each registers
// itself from its own file, so that a build can leave one out.
var frontEnds = map[string]func(c *Compilation, diags *diag.List){}

// read runs the front end for the language.
func (c *Compilation) read(diags *diag.List) error {
	language := cmp.Or(c.Config.Language, GLSL)
	if frontEnd := frontEnds[language]; frontEnd != nil {
		frontEnd(c, diags)
	} else {
		diags.Errorf(diag.Span{}, "this build of the compiler does not read %s", strings.ToUpper(language))
	}
	if c.Config.Passes.Verify && !diags.HasErrors() {
		return ir.Verify(c.Top)
	}
	return nil
}

// Input returns the text to preprocess in sources of its own, where it has the positions that it has
// in a compilation. It serves tools that read a shader again.
func (c *Config) Input() preprocess.Input {
	sources := new(diag.Sources)
	return c.input(sources, c.addParts(sources))
}

func (c *Config) addParts(sources *diag.Sources) (files []*diag.File) {
	for _, part := range c.Parts {
		files = append(files, sources.Add(part.Name, part.Text))
	}
	return files
}

func (c *Config) input(sources *diag.Sources, parts []*diag.File) preprocess.Input {
	input := preprocess.Input{Sources: sources, Parts: parts, Defines: c.Defines}
	if c.Include != nil {
		input.Include = func(name string, from *diag.File) (string, string, error) { return c.Include(name, from.Name) }
	}
	return input
}

func (c *Compilation) lower(unit *tree.Unit, diags *diag.List) {
	if !diags.HasErrors() {
		warn.Check(unit, diags)
		c.Tree, c.Top = unit, lower.Lower(unit, diags)
	}
}
