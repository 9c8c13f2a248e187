package passes

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// OpenGL has no separate samplers, so each pair of a texture and a sampler that is used together becomes
// a uniform. A texture's first pair takes its name and binding; a further one is named for both.
var combineSamplers = &pass{
	Info:     Info{"combine-samplers", "For a target without separate samplers, makes one uniform of each texture and sampler used together."},
	onModule: combineSeparate,
}

func combinesSamplers(c *context) bool {
	return c.Target.CombinedSamplers && slices.ContainsFunc(c.module.Globals, isSeparateGlobal)
}

func isSeparateGlobal(g *ir.Global) bool { return isSeparate(g.Type.Innermost()) }

// A pairing is a texture with one sampler, or with any if that is the zero place, as a handle of some type.
type pairing struct {
	texture *ir.Global
	sampler place
	handle  *types.Type
}

type combiner struct {
	*context
	uniforms map[pairing]*ir.Global
	// made lists the uniforms that take the place of each texture.
	made map[*ir.Global][]*ir.Global
}

func combineSeparate(c *context) bool {
	k, m := combiner{c, map[pairing]*ir.Global{}, map[*ir.Global][]*ir.Global{}}, c.module
	// Pairs come first, so that a fetch or a query can share the uniform of one.
	for _, visit := range []visitor{k.combine, k.useAlone, dropSeparate} {
		for _, f := range m.Funcs {
			if !c.refused && c.rewrite(f, everyOp, visit) {
				c.touch(f)
			}
		}
	}
	var globals []*ir.Global
	for _, g := range m.Globals {
		if !isSeparateGlobal(g) {
			globals = append(globals, g)
		}
		globals = append(globals, k.made[g]...)
	}
	m.Globals = globals
	return true
}

func (k *combiner) combine(b *builder, v *ir.Value) *ir.Value {
	if v.Op != ir.OpCombine {
		return nil
	}
	pointer := v.Args[1].Args[0]
	if !hasFixedPath(pointer) {
		k.refuse(v, "OpenGL cannot choose a sampler at run time").Note("compile for Vulkan, or index with a constant")
		return nil
	}
	return k.load(b, v.Args[0], fixedPlace(pointer), v.Type)
}

func (k *combiner) useAlone(b *builder, v *ir.Value) *ir.Value {
	if readsTexture(v.Op) && isSeparate(v.Args[0].Type) {
		resource := v.Args[0].Type.Resource
		resource.Class = types.Combined
		if handle := k.load(b, v.Args[0], place{}, types.OpaqueOf(resource)); handle != nil {
			v.Args[0] = handle
			return v
		}
	}
	return nil
}

// load returns the combined handle for a texture and a sampler, where the zero place means any.
func (k *combiner) load(b *builder, texture *ir.Value, sampler place, t *types.Type) *ir.Value {
	pointer := texture.Args[0]
	g := pointer.Root().Global()
	if !isSeparateGlobal(g) {
		k.refuse(texture, "OpenGL cannot pair a sampler with a texture that is a member of a uniform struct")
		return nil
	}
	pair, withAny := pairing{g, sampler, t}, pairing{g, place{}, t}
	combined := k.uniforms[pair]
	if combined == nil {
		combined = declarePair(g, sampler, t, len(k.made[g]) == 0)
		k.made[g] = append(k.made[g], combined)
		k.uniforms[pair], k.uniforms[withAny] = combined, cmp.Or(k.uniforms[withAny], combined)
	}
	return b.Load(b.address(pointer, pointer.Root(), b.Func.Global(combined)))
}

func declarePair(texture *ir.Global, sampler place, t *types.Type, first bool) *ir.Global {
	combined := *texture
	combined.Type = texture.Type.WithInnermost(t)
	if first {
		return &combined
	}
	combined.Binding, combined.Location, combined.Name = 0, 0, texture.Name+"_texels"
	if sampler.global != nil {
		combined.Name = texture.Name + "_" + sampler.global.Name
		if sampler.global.Type.IsAggregate() {
			combined.Name += strconv.Itoa(sampler.offset)
		}
	}
	return &combined
}

func dropSeparate(_ *builder, v *ir.Value) *ir.Value {
	if !v.Op.Is(ir.TakesPointer) {
		return nil
	}
	if g := v.Args[0].Global(); v.Args[0].Op == ir.OpRemoved || g != nil && isSeparateGlobal(g) {
		return remove(v)
	}
	return nil
}
