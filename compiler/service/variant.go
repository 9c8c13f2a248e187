//go:build !lean

package service

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/back/reflection"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/types"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
)

// drawing is the shaders of the one pass that stands for a tab, of which variants can be made.
type drawing struct {
	program *project.Program
	plan    *project.Plan
	// shaders ends with the one that the pass is named after, and may begin with the program's vertex shader.
	shaders []*shader
}

// drawing compiles the subject's pass. The problem says why there is none.
func (s *Service) drawing(subject *protocol.Subject) (d *drawing, problem string, err error) {
	d = &drawing{program: &subject.Program, plan: subject.Program.Plan()}
	units := []*project.Unit{d.plan.Unit(subject.Tab)}
	if first := &d.plan.Units[0]; first.Tab == project.Vertex && (units[0] == first || units[0].Name == string(project.Main)) {
		units = []*project.Unit{first, d.plan.Unit(project.Main)}
	}
	for _, unit := range units {
		sh, err := s.shader(d.program, unit)
		if err != nil || sh.Failed() {
			return nil, "The shader has errors.", nil
		}
		if err := sh.regenerateForWebGL(); err != nil {
			return nil, "", err
		}
		if problem := cmp.Or(sh.preview.unavailable, sh.preview.hazard); problem != "" {
			return nil, problem, nil
		}
		d.shaders = append(d.shaders, sh)
	}
	return d, "", nil
}

// fragment returns the pass's own fragment shader, or nil if the program has only a vertex shader.
func (d *drawing) fragment() *shader {
	if last := d.shaders[len(d.shaders)-1]; last.Top.Stage == types.Fragment {
		return last
	}
	return nil
}

// variant returns the pass with other GLSL for its shaders, or nil if remake has none for one of them.
func (d *drawing) variant(remake func(*shader) *webGLShader) *protocol.Pass {
	shaders := slices.Clone(d.shaders)
	for i, sh := range shaders {
		remade := *sh
		if remade.preview = remake(sh); remade.preview == nil {
			return nil
		}
		shaders[i] = &remade
	}
	b := &builder{program: d.program, plan: d.plan}
	b.Convention = d.plan.Convention
	b.addPasses(shaders)
	return &b.Passes[0]
}

// regenerate makes GLSL for the preview of some Top IR, with the shader's options as adjusted. It is nil on failure.
func (sh *shader) regenerate(top *ir.Module, adjust func(*passes.Options)) *webGLShader {
	c := *sh.Compilation
	c.Top = top
	options := c.PassOptions(pipeline.WebGL2)
	adjust(&options)
	bottom, report := c.Optimize(options)
	if report.Failed() {
		return nil
	}
	output, report := c.PrintGLSL(bottom, pipeline.WebGL2)
	if report.Failed() {
		return nil
	}
	return &webGLShader{text: output.Text, Reflection: reflection.Of(bottom, output.Renamed)}
}
