package llvm

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// The lists that describe the whole shader.

// readShader reads what holds for the whole module. Text that says nothing is a fragment shader's Top IR.
func (r *reader) readShader() {
	m := r.module
	m.Stage, m.Env, m.Language, m.Version = types.Fragment, types.OpenGL, "GLSL", types.Desktop450
	for _, n := range r.list(gla.ShaderList) {
		level := slices.Index(gla.LevelNames[:], n.text(0))
		n.require(level >= 0, "%q is not a level", n.text(0))
		var known bool
		m.Stage, known = types.StageNamed(n.text(1))
		n.require(known, "%q is not a stage", n.text(1))
		m.Env, _ = types.EnvNamed(n.text(2))
		n.require(m.Env != types.AnyEnv, "%q is neither opengl nor vulkan", n.text(2))
		m.Version, known = types.ParseVersion(n.text(4))
		n.require(known, "%q is not a version of GLSL", n.text(4))
		m.Level, m.Language, m.FloatPrecision = ir.Level(level), n.text(3), n.precision(5)
	}
	r.readExtensions()
	r.readModes()
}

func (r *reader) readExtensions() {
	for _, n := range r.list(gla.ExtensionsList) {
		for i := range n.Fields {
			n.require(n.text(i) == identifier(n.text(i)), "%q is not an extension's name", n.text(i))
			r.module.Extensions = append(r.module.Extensions, n.text(i))
		}
	}
}

func (r *reader) readModes() {
	for _, mode := range gla.Modes() {
		for _, n := range r.list(mode.List) {
			numbers := make([]int, len(n.Fields))
			for j := range numbers {
				numbers[j] = n.number(j)
			}
			n.require(mode.Set(&r.module.Modes, numbers), "these are not the numbers that !%s takes", mode.List)
		}
	}
}
