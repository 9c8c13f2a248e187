//go:build !lean

package service

import (
	"errors"
	"strings"

	"github.com/selenite/selenite/compiler/internal/back/reflection"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/compiler/internal/types"
	"github.com/selenite/selenite/internal/protocol"
)

func init() {
	handle(protocol.Compare, (*Service).compare)
	handle(protocol.Bisect, (*Service).bisect)
}

// wrongPass is nil except in the build that tests fault finding; see wrongpass.go.
var wrongPass *passes.Extra

var errNoVariant = errors.New("a shader that compiles fails with fewer passes")

func (s *Service) compare(subject *protocol.Subject) (*protocol.Comparison, error) {
	d, problem, err := s.drawing(subject)
	if d == nil {
		return &protocol.Comparison{Problem: problem}, err
	}
	c := &protocol.Comparison{Source: d.source(), Unoptimized: d.variant(func(sh *shader) *webGLShader {
		return sh.regenerate(sh.Top, func(o *passes.Options) { *o = passes.Options{Target: o.Target, NoOptimize: true} })
	})}
	c.Regenerated = d.limited(0, func(step passes.Step) { c.Steps = step.Index + 1 })
	if c.Unoptimized == nil || c.Regenerated == nil {
		return nil, errNoVariant
	}
	return c, nil
}

// limited returns the pass with a limit on the steps that optimise. The steps of a vertex shader come
// before those of the fragment shader.
func (d *drawing) limited(limit types.Optional, visit func(passes.Step)) *protocol.Pass {
	first := 0
	return d.variant(func(sh *shader) *webGLShader {
		steps := 0
		remade := sh.regenerate(sh.Top, func(o *passes.Options) {
			o.Extra = wrongPass
			o.After = func(step passes.Step, _ *ir.Module) {
				steps, step.Index = steps+1, step.Index+first
				visit(step)
			}
		})
		if own := max(limit.Value()-first, 0); limit.IsSet() && own < steps {
			remade = sh.regenerate(sh.Top, func(o *passes.Options) { o.Extra, o.Limit = wrongPass, types.Some(own) })
		}
		first += steps
		return remade
	})
}

func (s *Service) bisect(request *protocol.BisectRequest) (*protocol.Bisected, error) {
	d, _, err := s.drawing(&request.Subject)
	reply := &protocol.Bisected{}
	if d == nil {
		return reply, err
	}
	reply.Pass = d.limited(types.Some(request.Steps), func(step passes.Step) {
		if step.Index == request.Steps-1 {
			reply.Last, reply.Description = step.Name, step.Description
		}
	})
	if reply.Pass == nil {
		return nil, errNoVariant
	}
	return reply, nil
}

// cornerAttribute stands in for gl_VertexID, which ES 1.00 lacks. web/inspect/offscreen.ts feeds it.
const cornerAttribute = "seleniteCorner"

// source returns the pass with the user's own text, wrapped as for its host, or nil if that is not GLSL ES.
func (d *drawing) source() *protocol.Pass {
	pass := d.variant(func(sh *shader) *webGLShader {
		if sh.Tree == nil || sh.Top.Language != "GLSL" || !sh.Top.Version.IsES() || sh.Top.Version.Number > types.ES300.Number {
			return nil
		}
		return &webGLShader{text: sh.wholeText(), Reflection: reflection.Of(sh.Top, &ir.Renames{})}
	})
	// The two stages must be of one version.
	if pass != nil && pass.Mesh == "" && d.shaders[0].Top.Version == types.ES100 {
		pass.Vertex = strings.NewReplacer("#version 300 es", "attribute vec2 "+cornerAttribute+";", "\nout ", "\nvarying ",
			"vec2((gl_VertexID << 1) & 2, gl_VertexID & 2)", cornerAttribute).Replace(pass.Vertex)
	}
	return pass
}

// wholeText joins a shader's parts, with the macros of its options after any #version.
func (sh *shader) wholeText() string {
	var text, defines strings.Builder
	for _, part := range sh.Config.Parts {
		text.WriteString(strings.TrimPrefix(part.Text, "\uFEFF") + "\n")
	}
	for _, define := range sh.Config.Defines {
		name, value, hasValue := strings.Cut(define, "=")
		if !hasValue {
			value = "1"
		}
		defines.WriteString("#define " + name + " " + value + "\n")
	}
	whole := text.String()
	at := afterVersion(whole)
	return whole[:at] + defines.String() + whole[at:]
}

// afterVersion returns where the line after the first #version starts, or 0.
func afterVersion(text string) int {
	offset := 0
	for line := range strings.Lines(text) {
		offset += len(line)
		if strings.HasPrefix(strings.Join(strings.Fields(line), ""), "#version") {
			return offset
		}
	}
	return 0
}
