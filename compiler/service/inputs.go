package service

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/back/reflection"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
)

// maxUniforms bounds how many parts a shader's uniforms are taken into. WebGL2's usual limit on
// plain uniforms is this many vectors.
const maxUniforms = 4096

// leaf is a scalar, vector, matrix or sampler within a uniform.
type leaf struct {
	*reflection.Member
	name, glName string
	// element is its place in the innermost array, or 0.
	element int
	// block is WebGL's name for the block that holds it at offset, or empty.
	block  string
	offset int
}

func appendLeaves(leaves []leaf, at leaf, dimension int) []leaf {
	switch {
	case dimension < len(at.Array):
		for i := 0; i < at.Array[dimension] && len(leaves) < maxUniforms; i++ {
			element, index := at, "["+strconv.Itoa(i)+"]"
			element.name, element.glName, element.element = at.name+index, at.glName+index, i
			if at.Offset == nil && at.block != "" {
				element.block += index
			} else if dimension < len(at.ArrayStrides) {
				element.offset += i * at.ArrayStrides[dimension]
			}
			leaves = appendLeaves(leaves, element, dimension+1)
		}
	case len(at.Members) > 0:
		for i := range at.Members {
			m := &at.Members[i]
			member := leaf{Member: m, name: joinPath(at.name, m.Name), glName: joinPath(at.glName, glName(*m)), block: at.block, offset: at.offset}
			if m.Offset != nil {
				member.offset += *m.Offset
			}
			leaves = appendLeaves(leaves, member, 0)
		}
	default:
		leaves = append(leaves, at)
	}
	return leaves
}

func joinPath(outer, inner string) string { return strings.TrimPrefix(outer+"."+inner, ".") }

func leavesOf(v *reflection.Variable, isBlock bool) []leaf {
	root := leaf{Member: &v.Member, name: v.Name, glName: glName(v.Member)}
	if isBlock {
		root.block = cmp.Or(v.OutputType, v.Type)
	}
	return appendLeaves(nil, root, 0)
}

func (l leaf) member() *protocol.Member {
	if l.block == "" {
		return nil
	}
	return &protocol.Member{
		Block: l.block, Offset: l.offset, Scalar: l.Scalar, Columns: l.Columns, Rows: l.Rows, MatrixStride: l.MatrixStride, RowMajor: l.RowMajor,
	}
}

// addUniforms tells a pass what feeds each of a shader's uniforms, and gives the others controls.
func (b *builder) addUniforms(pass *protocol.Pass, sh *shader) {
	r := sh.preview.Reflection
	var hints map[string]project.Hint
	plain := slices.Concat(r.Uniforms, r.Samplers)
	for i, variable := range slices.Concat(plain, r.UniformBlocks, r.PushConstants) {
		if variable.Builtin {
			continue
		}
		initial := variable.Default
		for _, l := range leavesOf(&variable, i >= len(plain)) {
			uniform := protocol.Uniform{Name: l.name, GLName: l.glName, Feed: b.feed(l), Member: l.member()}
			size := min(l.Columns*l.Rows, len(initial))
			switch {
			case l.Scalar == "":
				b.addSampler(pass.Name, b.plan.Unit(project.Tab(pass.Name)).Tab, l.name, b.sources(l.Type))
			case uniform.Kind == "" && !b.controlled[l.name]:
				if hints == nil {
					hints = sh.hints()
				}
				b.controlled[l.name] = true
				b.Controls = append(b.Controls, control(l, hints[l.Name], initial[:size]))
			}
			pass.Uniforms, initial = append(pass.Uniforms, uniform), initial[size:]
		}
	}
}

// feed returns what the host gives a uniform. Only GLSL tells which host it was written for, so in
// other languages the names of all of them are fed, until the user chooses one.
func (b *builder) feed(l leaf) project.Feed {
	feed := b.Convention.Feed(l.name, l.Columns > 1)
	if b.program.Convention == "" && b.plan.Unit(project.Main).Source().Language != pipeline.GLSL {
		feed = cmp.Or(feed, project.Shadertoy.Feed(l.name, false), project.Sandbox.Feed(l.name, false))
	}
	return feed
}

func (sh *shader) hints() map[string]project.Hint {
	hints := map[string]project.Hint{}
	for _, part := range sh.unit.Source().Parts {
		maps.Copy(hints, project.Hints(part.Text))
	}
	return hints
}

func control(l leaf, hint project.Hint, initial []reflection.Number) protocol.Control {
	c := protocol.Control{Name: l.name, Scalar: l.Scalar, Default: hint.Value(l.Columns, l.Rows, l.element), Matrix: l.Columns > 1}
	for i, number := range initial {
		if x := float64(number); hint.Default == nil && !math.IsNaN(x) && !math.IsInf(x, 0) {
			c.Default[i] = x
		}
	}
	c.Color = l.Scalar == "float" && !c.Matrix && l.Rows >= 3 && (hint.Color || hint.Range == nil && namesColor(l.Name))
	if hint.Range != nil {
		c.Min, c.Max = hint.Range[0], hint.Range[1]
		return c
	}
	// Without a range: 0 to 1, or for whole numbers to 10, widened to leave room round the default.
	if c.Max = 1; l.Scalar != "float" {
		c.Max = 10
	}
	least, greatest := slices.Min(c.Default), slices.Max(c.Default)
	if reach := min(max(-least, greatest), math.MaxFloat32); reach > c.Max {
		c.Max = math.Ceil(2 * reach)
	}
	if least < 0 {
		c.Min = -c.Max
	}
	return c
}

func namesColor(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "color") || strings.Contains(name, "colour") || strings.Contains(name, "tint") || strings.HasSuffix(name, "col")
}

// addHostChannels adds the samplers that a wrapper declares. Their type follows their source, so
// they can be cube maps or volumes, and they are known even when the shader has errors.
func (b *builder) addHostChannels(unit *project.Unit) {
	for _, name := range unit.Channels {
		b.addSampler(unit.Name, unit.Tab, name, append(b.sources("sampler2D"), project.SourceCube, project.SourceVolume))
	}
}

func (b *builder) addSampler(pass string, tab project.Tab, name string, sources []string) {
	if sources == nil || slices.ContainsFunc(b.Samplers, func(s protocol.Sampler) bool { return s.Pass == pass && s.Name == name }) {
		return
	}
	channel := b.Convention.DefaultChannel(name)
	if !slices.Contains(sources, channel.Source) {
		channel = project.NewChannel(sources[1])
	}
	b.Samplers = append(b.Samplers, protocol.Sampler{Pass: pass, Tab: tab, Name: name, Sources: sources, Default: channel})
}

// sources lists what the preview can give a type of sampler.
func (b *builder) sources(samplerType string) []string {
	switch samplerType {
	case "samplerCube", "textureCube":
		return []string{project.SourceNone, project.SourceCube}
	case "sampler3D", "sampler2DArray", "texture3D", "texture2DArray":
		return []string{project.SourceNone, project.SourceVolume}
	case "sampler2D", "texture2D":
		sources := []string{project.SourceNone, project.SourceNoise, project.SourceChecker, project.SourceGradient, project.SourceKeyboard, project.SourceImage}
		for _, unit := range b.plan.Units {
			if unit.Stage == "frag" {
				sources = append(sources, unit.Name)
			}
		}
		return sources
	}
	return nil
}
