package hlsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// callNamed calls a function or an intrinsic. The author's overloads of an intrinsic's name add to its own.
func (b *builder) callNamed(name token, declared *symbol, args []operand) operand {
	intrinsic := intrinsicNamed(name.Text)
	if declared == nil || intrinsic != nil && !slices.ContainsFunc(declared.functions, func(f *function) bool { return f.fits(args, sameShape) }) {
		if intrinsic == nil {
			b.unknownFunction(name)
		}
		return b.finish(intrinsic(&invocation{b, name.Text, args})).asValue()
	}
	f := b.resolve(name, declared.functions, args)
	if f.owner == nil {
		return b.call(f, nil, args)
	}
	if b.function == nil || b.function.self == nil {
		b.fail(name.Span, "the method '%s' needs an object", name.Text)
	}
	self := b.ref(b.function.self, b.function.owner, true)
	return b.call(f, &self, args)
}

func (b *builder) unknownFunction(name token) {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(name.Text, prefix) }
	switch {
	case slices.ContainsFunc([]string{"tex1D", "tex2D", "tex3D", "texCUBE"}, hasPrefix):
		b.errors.Errorf(name.Span, "%s belongs to Direct3D 9, and is not supported", name.Text).Note("declare a Texture2D and a SamplerState, and call the texture's Sample")
		panic(abandoned{})
	case slices.ContainsFunc([]string{"WaveActive", "WaveGet", "WaveIs", "WavePrefix", "WaveRead", "QuadRead", "TraceRay", "NonUniformResourceIndex"}, hasPrefix):
		b.fail(name.Span, "%s needs a shader model after 5.0, and is not supported", name.Text)
	}
	if slices.Contains([]string{"abort", "noise", "CheckAccessFullyMapped", "GetRenderTargetSampleCount", "GetRenderTargetSamplePosition"}, name.Text) ||
		hasPrefix("Process") && strings.Contains(name.Text, "TessFactors") {
		b.fail(name.Span, "the intrinsic %s is not supported", name.Text)
	}
	b.fail(name.Span, "there is no function named '%s'", name.Text)
}

// method is x.name(args).
func (b *builder) method(x operand, name token, args []operand) operand {
	call := &invocation{b, name.Text, args}
	switch x.t.class {
	case textureClass:
		return b.finish(call.textureMethod(x)).asValue()
	case bufferClass:
		return b.finish(call.bufferMethod(x)).asValue()
	case streamClass:
		return call.streamMethod(x)
	case constantsClass:
		return b.method(b.convert(x, x.t.elem), name, args)
	case structClass:
		if found := x.t.record.members.own(name.Text, functionSymbol); found != nil {
			return b.call(b.resolve(name, found.functions, args), &x, args)
		}
	}
	return call.noMethod(x)
}

func sameShape(from, to *Type) bool { return converts(from, to) && from.count() == to.count() }

func identical(from, to *Type) bool { return from.sameAs(to) && from.name == to.name }

// fits reports whether the arguments reach the parameters by a kind of conversion.
func (f *function) fits(args []operand, allowed func(from, to *Type) bool) bool {
	if len(args) > len(f.params) || len(args) < len(f.params) && f.params[len(args)].defaultValue.t == nil {
		return false
	}
	for i, arg := range args {
		p := &f.params[i]
		if p.passing() != tree.Out && !allowed(arg.t, p.t) || p.is(out) && !allowed(p.t, arg.t) {
			return false
		}
	}
	return true
}

func (b *builder) resolve(name token, overloads []*function, args []operand) *function {
	var viable []*function
	for _, f := range overloads {
		if len(args) == len(f.params) && f.fits(args, identical) {
			return f
		}
		if f.fits(args, converts) {
			viable = append(viable, f)
		}
	}
	given := make([]*types.Type, len(args))
	for i, arg := range args {
		given[i] = arg.t.ir
	}
	f, outcome := builtins.Resolve(viable, given, ranking{})
	if outcome == builtins.Found {
		return f
	}
	format := "no overload of '%s' takes (%s)"
	if outcome == builtins.Ambiguous {
		format, overloads = "the call of '%s' with (%s) is ambiguous", viable
	}
	d := b.errors.Errorf(name.Span, format, name.Text, typeList(len(args), func(i int) *Type { return args[i].t }))
	const mostShown = 5
	for _, f := range overloads[:min(len(overloads), mostShown)] {
		d.Note("there is %s(%s)", name.Text, typeList(len(f.params), func(i int) *Type { return f.params[i].t }))
	}
	panic(abandoned{})
}

func typeList(count int, at func(i int) *Type) string {
	names := make([]string, count)
	for i := range names {
		names[i] = at(i).String()
	}
	return strings.Join(names, ", ")
}

// ranking orders HLSL's conversions: the same shape before a splat before a truncation, and then the nearest kind.
type ranking struct{}

// Converts is always true, since the candidates were filtered by their HLSL types.
func (ranking) Converts(_, _ *types.Type) bool { return true }

func (ranking) Better(from, a, b *types.Type) bool {
	return conversionCost(from, a) < conversionCost(from, b)
}

// kindPlaces sets the kinds on a line, with those of one family close together.
var kindPlaces = [...]int{types.Bool: 1, types.Int: 10, types.Uint: 11, types.Int64: 20, types.Uint64: 21, types.Float: 100, types.Double: 110}

func conversionCost(from, to *types.Type) int {
	const splat, truncation = 1000, 2000
	distance := kindPlaces[from.Scalar] - kindPlaces[to.Scalar]
	cost := max(distance, -distance)
	switch lost := from.Scalars() - to.Scalars(); {
	case lost > 0:
		return cost + truncation*lost
	case lost < 0:
		return cost + splat
	}
	return cost
}

// call passes the arguments, and the object if f is a method.
func (b *builder) call(f *function, object *operand, args []operand) operand {
	e := &tree.Call{Node: b.node(f.result.t), Func: f.tree}
	var copiesOut [][2]operand
	if f.owner != nil {
		e.Args = append(e.Args, b.passObject(f, *object, &copiesOut))
	}
	for i := range f.params {
		p := &f.params[i]
		arg := p.defaultValue
		if i < len(args) {
			arg = args[i]
		}
		if p.variable != nil {
			e.Args = append(e.Args, b.pass(p, arg, &copiesOut))
		}
		if p.counter != nil {
			e.Args = append(e.Args, arg.counter())
		}
	}
	used := b.usage()
	used.calls = append(used.calls, callSite{f, b.function, e})
	result := b.value(e, f.result.t)
	if len(copiesOut) == 0 {
		return b.finish(result)
	}
	if result.t != voidType {
		result = b.temporary(result.t, e).asValue()
	} else {
		b.run(result)
		result.expr = nil
	}
	for _, pair := range copiesOut {
		b.write(pair[0], pair[1])
	}
	return b.finish(result)
}

// pass returns the tree's argument. An output that is not a plain place of the right shape goes
// through a variable, which is added to copiesOut with its destination.
func (b *builder) pass(p *parameter, arg operand, copiesOut *[][2]operand) tree.Expr {
	if !p.is(out) || !p.t.isValue() {
		return b.convert(arg, p.t).expr
	}
	if arg.texel == nil {
		if b.requireWritable(arg); arg.t.ir == p.t.ir || arg.t.isNumeric() && arg.t.ir.WithScalar(p.t.scalar) == p.t.ir {
			return arg.expr
		}
	}
	var first tree.Expr
	if p.is(in) {
		arg = b.pinnedTarget(arg)
		first = b.convert(arg, p.t).expr
	}
	copied := b.temporary(p.t, first)
	*copiesOut = append(*copiesOut, [2]operand{arg, copied})
	return copied.expr
}

// passObject passes this. An object of a derived struct is cut down to the base, and changes are copied back.
func (b *builder) passObject(f *function, object operand, copiesOut *[][2]operand) tree.Expr {
	changes := f.self.Passing == tree.InOut && object.writable
	if changes {
		b.requireWritable(object)
	}
	if object.t == f.owner && (changes || f.self.Passing == tree.In) {
		return object.expr
	}
	if !inherits(object.t, f.owner) {
		b.fail(b.span, "the method '%s' needs an object of type %s", f.result.name.Text, f.owner)
	}
	object = b.pinned(object)
	base := b.temporary(f.owner, b.aggregate(f.owner, func(i int) operand { return b.part(object, i) }).expr)
	for i := 0; changes && i < f.owner.parts(); i++ {
		*copiesOut = append(*copiesOut, [2]operand{b.part(object, i), b.part(base, i)})
	}
	return base.expr
}

func inherits(t, base *Type) bool {
	for s := t.record.members; s != nil; s = s.base {
		if s == base.record.members {
			return true
		}
	}
	return false
}
