package pipeline

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl"
)

func init() { frontEnds[GLSL] = readGLSL }

func readGLSL(c *Compilation, diags *diag.List) {
	options := glsl.Options{Sources: &c.Sources, Parts: c.Parts, Stage: c.stage, Env: c.env, Defines: c.Config.Defines, Include: c.include()}
	c.lower(glsl.Check(options, diags), diags)
}
