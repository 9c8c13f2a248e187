//go:build !lean

package pipeline

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/hlsl"
)

func init() { frontEnds[HLSL] = readHLSL }

func readHLSL(c *Compilation, diags *diag.List) {
	options := hlsl.Options{Input: c.Config.input(&c.Sources, c.Parts), Entry: c.Config.Entry, Stage: c.stage, Env: c.env}
	c.lower(hlsl.Check(options, diags), diags)
}
