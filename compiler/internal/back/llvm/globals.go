package llvm

import (
	"cmp"
	"strconv"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	ltypes "github.com/llir/llvm/ir/types"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Global variables, and the metadata that describes them and the whole shader.

// variable is a global with its variable node.
type variable struct {
	global *lir.Global
	node   *metadata.Tuple
}

func (p *printer) declareGlobals() {
	for _, s := range p.module.Specs {
		global := p.newGlobal(cmp.Or(s.Name, "spec"), s.Default.Type, gla.SpecSpace, s.Span)
		global.Init, global.Immutable, global.ExternallyInitialized = p.constant(s.Default), true, true
		p.specs[s] = global
	}
	anonymous := 0
	for _, g := range p.module.Globals {
		name := g.Name
		if name == "" {
			name = "anon@" + strconv.Itoa(anonymous)
			anonymous++
		}
		global := p.newGlobal(name, g.Type, gla.AddressSpaceOf(g.Type, g.Space), g.Span)
		global.Immutable = g.Space == types.Uniform || g.Space == types.PushConstant || g.Has(types.ReadOnly)
		fromHost := g.Space == types.Uniform || g.Space == types.PushConstant || g.Space == types.Buffer
		switch {
		case g.Init != nil:
			global.Init, global.ExternallyInitialized = p.constant(g.Init), fromHost
		case fromHost:
			global.Linkage = enum.LinkageExternal
		default:
			global.Init = constant.NewZeroInitializer(global.ContentType)
		}
		if g.Space == types.Private {
			global.Linkage = enum.LinkageInternal
		}
		p.variables[g] = &variable{global: global}
	}
}

func (p *printer) newGlobal(name string, t *types.Type, space gla.AddressSpace, span diag.Span) *lir.Global {
	global := &lir.Global{ContentType: p.typeOf(t), AddrSpace: ltypes.AddrSpace(space)}
	global.GlobalName, global.Typ = p.globalNames.unique(name), pointerTo(global.ContentType, global.AddrSpace)
	p.globals = append(p.globals, declaration{global, span})
	return global
}

func (p *printer) describeModule() {
	m, table := p.module, p.metadata
	table.list(gla.EntryList, table.node(text(p.funcs[m.Entry()].GlobalName), i32(int(gla.EntryPoint))))
	table.list(gla.ShaderList, table.node(text(gla.LevelNames[m.Level]), text(m.Stage.Extension()), text(m.Env.String()),
		text(m.Language), text(m.Version.String()), i32(int(m.FloatPrecision))))
	if len(m.Extensions) > 0 {
		table.list(gla.ExtensionsList, table.node(texts(m.Extensions)...))
	}
	for _, mode := range gla.Modes() {
		var fields []metadata.Field
		for _, n := range mode.Numbers(&m.Modes) {
			fields = append(fields, i32(n))
		}
		if fields != nil {
			table.list(mode.List, table.node(fields...))
		}
	}
	for _, s := range m.Specs {
		table.list(gla.SpecsList, p.specNode(s))
	}
	p.describeVariables()
}

func (p *printer) describeVariables() {
	table, next := p.metadata, gla.FirstAssignedLocation
	for _, g := range p.module.Globals {
		location := gla.FirstAssignedLocation
		if (g.Space == types.Input || g.Space == types.Output) && !g.Location.IsSet() {
			location, next = next, min(next+min(g.Type.Locations(false), 1<<16), 1<<30)
		}
		v := p.variables[g]
		v.node = p.variableNode(g, location)
		if g.Space == types.Shared {
			table.list(gla.SharedList, table.node(v.global, v.node))
		} else {
			table.list(gla.ListOf(g.Space), v.node)
		}
	}
	for _, g := range p.module.Globals {
		if g.Has(types.Invariant) {
			table.list(gla.InvariantList, p.variables[g].node)
		}
		if !g.StaticUse {
			table.list(gla.NoStaticUseList, p.variables[g].node)
		}
	}
}

func (p *printer) variableNode(g *ir.Global, location int) *metadata.Tuple {
	global, q := p.variables[g].global, g.Qualifiers
	// A list says this of a variable; only members have it in their mask.
	q.Flags &^= types.Invariant
	layout := p.layoutNode(g.Type, q, types.InheritedMajor, location, global)
	fields := []metadata.Field{text(g.Name), i32(int(gla.RoleOf(g))), global, layout}
	if t := g.Type.Innermost(); t.Kind == types.Struct {
		fields = append(fields, p.aggregateNode(t, layout, g.Majorness))
	}
	return p.metadata.declaredAt(p.metadata.node(fields...), g.Span)
}

func (p *printer) layoutNode(t *types.Type, q types.Qualifiers, outer types.Majorness, location int, proxy constant.Constant) *metadata.Tuple {
	l := gla.LayoutOf(t, q, outer, location)
	var sampler metadata.Field = metadata.Null
	if s := l.Sampler; l.Type == gla.SamplerLayout {
		sampler = p.metadata.node(i32(s.Code), proxy, i32(s.Dimension), i1(s.Arrayed), i1(s.Shadow), i32(s.Base))
	}
	fields := []metadata.Field{i32(int(l.Type)), i32(l.Precision), i32(l.Location), sampler, i32(l.Mode), i32(l.Builtin), i32(l.Binding), i32(l.Mask), i32(l.Offset)}
	for _, extra := range l.Extras {
		fields = append(fields, text(extra.Key), i32(extra.Value))
	}
	if node := p.typeNode(t); len(node.Fields) > 1 {
		fields = append(fields, text(gla.TypeKey), node)
	}
	return p.metadata.node(fields...)
}

type aggregateKey struct {
	t      *types.Type
	layout *metadata.Tuple
	major  types.Majorness
}

// aggregateNode describes a member, or a struct to any depth as it is under one majorness.
func (p *printer) aggregateNode(t *types.Type, layout *metadata.Tuple, major types.Majorness) *metadata.Tuple {
	key := aggregateKey{t, layout, major}
	if node := p.metadata.aggregates[key]; node != nil {
		return node
	}
	fields := []metadata.Field{text(t.Name), layout}
	for _, field := range t.Fields {
		member := p.layoutNode(field.Type, field.Qualifiers, major, gla.FirstAssignedLocation, p.nullOf(field.Type))
		fields = append(fields, text(field.Name), p.aggregateNode(field.Type.Innermost(), member, field.Majorness.Or(major)))
	}
	p.metadata.aggregates[key], p.metadata.described[t] = p.metadata.node(fields...), true
	return p.metadata.aggregates[key]
}

// nullOf is the type proxy of what has no global.
func (p *printer) nullOf(t *types.Type) constant.Constant {
	return constant.NewNull(pointerTo(p.typeOf(t), 0))
}

// describeStructs lists the structs that only functions use.
func (p *printer) describeStructs() {
	for _, t := range p.structs {
		if !p.metadata.described[t] {
			layout := p.layoutNode(t, types.Qualifiers{}, types.InheritedMajor, gla.FirstAssignedLocation, nil)
			p.metadata.list(gla.StructsList, p.metadata.node(p.nullOf(t), p.aggregateNode(t, layout, types.InheritedMajor)))
		}
	}
}

// typeNode names a type's leaf. If a specialisation constant sizes any dimension, each then has its node or null.
func (p *printer) typeNode(t *types.Type) *metadata.Tuple {
	fields, sized := []metadata.Field{text(gla.Leaf(t).String())}, 1
	if t.Kind == types.Pointer {
		t = t.Elem
	}
	for ; t.Kind == types.Array; t = t.Elem {
		fields = append(fields, metadata.Null)
		if s, ok := t.SpecLen.(*ir.Spec); ok {
			sized = len(fields)
			fields[sized-1] = p.specNode(s)
		}
	}
	return inline(fields[:sized]...)
}

// typeNodeOrNull is null for a type that needs no node.
func (p *printer) typeNodeOrNull(t *types.Type) metadata.Field {
	if gla.IsPlain(t) {
		return metadata.Null
	}
	return p.typeNode(t)
}

func (p *printer) specNode(s *ir.Spec) *metadata.Tuple {
	if node := p.metadata.specs[s]; node != nil {
		return node
	}
	value := p.constant(s.Default)
	if global := p.specs[s]; global != nil {
		value = global
	}
	fields := []metadata.Field{text(s.Name), value, p.typeNodeOrNull(s.Default.Type), i32(int(s.Precision)), i32(s.ID.Value()), text(s.Op.String()), i32(int(s.Imm))}
	for _, arg := range s.Args {
		fields = append(fields, p.specNode(arg))
	}
	p.metadata.specs[s] = p.metadata.declaredAt(p.metadata.node(fields...), s.Span)
	return p.metadata.specs[s]
}
