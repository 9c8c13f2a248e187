package debug

import (
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file rewrites a shader to draw a value, its heat or its inputs.

// A probe is a copy of a shader's Top IR that draws something else than its colour, as four floats in
// its first output. The GPU runs it, so it covers the whole picture at once, meshes included.

type probe struct {
	*ir.Module
	// found holds what is drawn in the end.
	found *ir.Global
}

func newProbe(top *ir.Module) probe {
	p := probe{top.Clone(), &ir.Global{Name: "probed", Type: types.VectorOf(types.Float, 4), Space: types.Private}}
	p.found.Precision = types.High
	p.Globals = append(p.Globals, p.found)
	return p
}

// draw adds an entry point that runs body and then draws what was found. The shader's own colours move to later outputs.
func (p probe) draw(body func(b *ir.Builder)) *ir.Module {
	location := 1
	for _, g := range p.Globals {
		if g.Space == types.Output && (g.Builtin == types.NotBuiltin || g.Builtin == types.BuiltinFragColor || g.Builtin == types.BuiltinFragData) {
			g.Name, g.Builtin, g.Location = strings.TrimPrefix(g.Name, "gl_"), types.NotBuiltin, types.Some(location)
			location += g.Type.Locations(false)
		}
	}
	output := &ir.Global{Name: "probeColor", Type: types.VectorOf(types.Float, 4), Space: types.Output, StaticUse: true}
	output.Precision, output.Location = types.High, types.Some(0)
	entry := ir.NewFunc("main", types.VoidType)
	entry.Loc, p.Entry().Name = p.Entry().Loc, "shade"
	b := ir.Builder{Func: entry, Region: entry.Body, Loc: entry.Loc, Precision: types.High}
	body(&b)
	b.Store(entry.Global(output), b.Load(entry.Global(p.found)))
	b.End(ir.OpReturn)
	p.Globals, p.Funcs = append(p.Globals, output), append(p.Funcs, entry)
	return p.Module
}

// rewrite lets edit append each instruction of the shader to its region again, with any others around it.
func (p probe) rewrite(edit func(b *ir.Builder, v *ir.Value)) {
	var visit func(f *ir.Func, r *ir.Region)
	visit = func(f *ir.Func, r *ir.Region) {
		values := r.Values
		r.Values = nil
		for _, v := range values {
			if control := v.Control(); control != nil {
				for _, inner := range control.Regions {
					visit(f, inner)
				}
			}
			edit(&ir.Builder{Func: f, Region: r, Loc: v.Loc, Precision: types.High}, v)
		}
	}
	for _, f := range p.Funcs {
		visit(f, f.Body)
	}
}

// widened returns the first four scalars of a numeric value as floats, padded with zeros.
func widened(b *ir.Builder, v *ir.Value) *ir.Value {
	if v.Type.Kind == types.Matrix {
		v = b.Extract(v, 0)
	}
	parts := []*ir.Value{b.Convert(types.Float, v)}
	for range 4 - v.Type.Scalars() {
		parts = append(parts, b.Func.Number(types.FloatType, 0))
	}
	return b.Construct(types.VectorOf(types.Float, 4), parts...)
}

// valueOf returns the number that an instruction yields or stores, if it has one.
func valueOf(v *ir.Value) *ir.Value {
	if control := v.Control(); control != nil && len(control.Results) > 0 {
		v = control.Results[0]
	} else if v.Op == ir.OpStore {
		v = v.Args[1]
	}
	if v.Type.IsNumeric() {
		return v
	}
	return nil
}

// Painting is a shader that draws the last value that an expression had in each pixel, and discards the
// pixels that never reach it.
type Painting struct {
	Module *ir.Module
	Span   diag.Span
	Type   *types.Type
}

// Paint takes the smallest expression that covers a span. It reports false if there is none.
func Paint(top *ir.Module, span diag.Span) (Painting, bool) {
	p := newProbe(top)
	var best *ir.Value
	var painting Painting
	for _, f := range p.Funcs {
		f.Body.Walk(func(v *ir.Value) {
			// Of the instructions that share a span, the last gives the expression's value.
			own := p.Location(v.Loc).Span
			if valueOf(v) != nil && own.Contains(span) && (best == nil || own.End-own.Start <= painting.Span.End-painting.Span.Start) {
				best, painting = v, Painting{Span: own, Type: valueOf(v).Type}
			}
		})
	}
	if best == nil {
		return painting, false
	}
	reached := &ir.Global{Name: "reached", Type: types.BoolType, Space: types.Private}
	p.Globals = append(p.Globals, reached)
	p.rewrite(func(b *ir.Builder, v *ir.Value) {
		b.Append(v)
		if v == best {
			b.Store(b.Func.Global(p.found), widened(b, valueOf(v)))
			b.Store(b.Func.Global(reached), b.Func.Const(ir.Boolean(true)))
		}
	})
	painting.Module = p.draw(func(b *ir.Builder) {
		b.Call(p.Entry())
		b.Op(ir.OpDiscardIf, b.Op(ir.OpNot, b.Load(b.Func.Global(reached))))
	})
	return painting, true
}

// Heat returns a shader that draws, in its first lane, how many operations of Top IR each pixel runs.
func Heat(top *ir.Module) *ir.Module {
	p := newProbe(top)
	pending := map[*ir.Region]int{}
	p.rewrite(func(b *ir.Builder, v *ir.Value) {
		if isOperation(v) {
			pending[b.Region]++
		}
		// The count is brought up to date before anything that may leave the region.
		if count := pending[b.Region]; count > 0 && v.Op.Is(ir.OwnsRegions|ir.Terminates) {
			total := b.Member(b.Func.Global(p.found), 0)
			b.Store(total, b.Op(ir.OpAdd, b.Load(total), b.Func.Number(types.FloatType, float64(count))))
			pending[b.Region] = 0
		}
		b.Append(v)
	})
	return p.draw(func(b *ir.Builder) { b.Call(p.Entry()) })
}

// InputSelector is the uniform by which the shader of Inputs is told what to draw.
const InputSelector = "probedInput"

// maxInputs is several times what any GPU can interpolate.
const maxInputs = 1024

// Inputs returns a shader that draws what the rasteriser gives a fragment, and the names of those inputs.
// With the selector at 3n it draws input n, and at the next two values its derivatives in x and y.
func Inputs(top *ir.Module) (module *ir.Module, names []string) {
	p := newProbe(top)
	selector := &ir.Global{Name: InputSelector, Type: types.IntType, Space: types.Uniform, StaticUse: true}
	selector.Precision = types.High
	inputs := slices.DeleteFunc(slices.Clone(p.Globals), func(g *ir.Global) bool { return g.Space != types.Input || !g.StaticUse })
	p.Globals = append(p.Globals, selector)
	module = p.draw(func(b *ir.Builder) {
		var add func(name string, pointer *ir.Value)
		add = func(name string, pointer *ir.Value) {
			if t := pointer.Type.Elem; !t.IsScalarOrVector() {
				for i := 0; i < t.Members() && len(names) < maxInputs; i++ {
					add(name+partName(t, i), b.Member(pointer, i))
				}
				return
			}
			value, found := widened(b, b.Load(pointer)), b.Func.Global(p.found)
			for i, choice := range []*ir.Value{value, b.Op(ir.OpDFdx, value), b.Op(ir.OpDFdy, value)} {
				chosen := b.Op(ir.OpEq, b.Load(b.Func.Global(selector)), b.Func.Number(types.IntType, float64(3*len(names)+i)))
				b.Store(found, b.Op(ir.OpSelect, chosen, choice, b.Load(found)))
			}
			names = append(names, strings.TrimPrefix(name, "."))
		}
		for _, g := range inputs {
			add(g.Name, b.Func.Global(g))
		}
	})
	return module, names
}

func partName(t *types.Type, i int) string {
	if t.Kind == types.Struct {
		return "." + t.Fields[i].Name
	}
	return "[" + strconv.Itoa(i) + "]"
}
