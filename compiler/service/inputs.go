package service

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
)

// addUniforms tells a pass what feeds each of a shader's uniforms, and gives the others controls.
func (b *builder) addUniforms(pass *protocol.Pass, sh *shader) {
	hints := sync.OnceValue(sh.hints)
	for l := range leavesOf(&sh.preview.Reflection) {
		uniform := protocol.Uniform{Name: l.name, GLName: l.glName, Feed: b.feed(l), Member: l.member()}
		pass.Uniforms = append(pass.Uniforms, uniform)
		switch {
		case l.Scalar == "":
			b.addSampler(pass.Name, b.plan.Unit(project.Tab(pass.Name)).Tab, l.name, b.sources(l.Type))
		case uniform.Kind == "" && !b.controlled[l.name]:
			project.Put(&b.controlled, l.name, true)
			b.Controls = append(b.Controls, control(l, hints()[l.Name]))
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

func control(l leaf, hint project.Hint) protocol.Control {
	c := protocol.Control{Name: l.name, Scalar: l.Scalar, Default: hint.Value(l.Columns, l.Rows, l.element), Matrix: l.Columns > 1}
	for i, number := range l.initial {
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
	c.Max = 1
	if l.Scalar != "float" {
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
	if sources == nil || b.sampled[[2]string{pass, name}] {
		return
	}
	project.Put(&b.sampled, [2]string{pass, name}, true)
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
