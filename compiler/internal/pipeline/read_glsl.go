package pipeline

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl"
)

func init() { frontEnds[GLSL] = readGLSL }

func readGLSL(c *Compilation, diags *diag.List) {
	options := glsl.Options{Input: c.Config.input(&c.Sources, c.Parts), Stage: c.stage, Env: c.env}
	c.lower(glsl.Check(options, diags), diags)
}
