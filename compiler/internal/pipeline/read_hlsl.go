//go:build !lean

package pipeline

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/hlsl"
)

func init() { frontEnds[HLSL] = readHLSL }

func readHLSL(c *Compilation, diags *diag.List) {
	options := hlsl.Options{Sources: &c.Sources, Parts: c.Parts, Entry: c.Config.Entry, Stage: c.stage, Env: c.env, Defines: c.Config.Defines, Include: c.include()}
	c.lower(hlsl.Check(options, diags), diags)
}
