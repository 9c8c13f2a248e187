package pipeline

import (
	"cmp"
	"strings"

	"github.com/selenite/selenite/compiler/internal/assist/warn"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/lower"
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

// include adapts Config.Include to the preprocessor.
func (c *Compilation) include() func(string, *diag.File) (string, string, error) {
	if c.Config.Include == nil {
		return nil
	}
	return func(name string, from *diag.File) (string, string, error) { return c.Config.Include(name, from.Name) }
}

func (c *Compilation) lower(unit *tree.Unit, diags *diag.List) {
	if !diags.HasErrors() {
		warn.Check(unit, diags)
		c.Tree, c.Top = unit, lower.Lower(unit, diags)
	}
}
