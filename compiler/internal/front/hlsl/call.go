package hlsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/front/tree"
)

// This file calls functions and methods, and passes their arguments.

// callNamed calls a function or an intrinsic. The author's overloads of an intrinsic's name add to its own.
func (b *builder) callNamed(name token, declared *symbol, args []operand) operand {
	var overloads []*function
	if declared != nil {
		overloads = declared.functions
	}
	b.spend(len(overloads)*len(args), name.Span)
	if !slices.ContainsFunc(overloads, func(f *function) bool { return f.fits(args, sameShape) }) {
		if intrinsic := intrinsicNamed(name.Text); intrinsic != nil {
			return b.finish(intrinsic(&invocation{b, name.Text, args})).asValue()
		}
	}
	if declared == nil {
		b.unknownFunction(name)
	}
	f := b.resolve(name, overloads, args)
	if f.owner == nil {
		return b.call(f, nil, args)
	}
	if b.function == nil || b.function.self == nil {
		b.fail(name.Span, "the method '%s' needs an object", name.Text)
	}
	self := b.this()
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
	case slices.Contains([]string{"abort", "noise", "CheckAccessFullyMapped"}, name.Text),
		hasPrefix("GetRenderTargetSample"), hasPrefix("Process") && strings.Contains(name.Text, "TessFactors"):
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

// copyOut is an assignment that follows a call.
type copyOut struct{ to, from operand }

// call passes the arguments, and the object if f is a method.
func (b *builder) call(f *function, object *operand, args []operand) operand {
	e := &tree.Call{Node: b.node(f.result.t), Func: f.tree}
	b.spend(max(len(f.params)-len(args), 0)*partWords, b.span)
	var copiesOut []copyOut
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
	for _, output := range copiesOut {
		b.write(output.to, output.from)
	}
	return b.finish(result)
}

// pass returns the tree's argument. An output that is not a plain place of the right shape goes
// through a variable, which is added to copiesOut with its destination.
func (b *builder) pass(p *parameter, arg operand, copiesOut *[]copyOut) tree.Expr {
	if !p.is(out) || !p.t.isValue() {
		return b.convert(arg, p.t).expr
	}
	if arg.texel == nil {
		b.requireWritable(arg)
		if arg.t.ir == p.t.ir || arg.t.isNumeric() && arg.t.ir.WithScalar(p.t.scalar) == p.t.ir {
			return arg.expr
		}
	}
	var first tree.Expr
	if p.is(in) {
		arg = b.pinnedTarget(arg)
		first = b.convert(arg, p.t).expr
	}
	copied := b.temporary(p.t, first)
	*copiesOut = append(*copiesOut, copyOut{arg, copied})
	return copied.expr
}

// passObject passes this. An object of a derived struct is cut down to the base, and changes are copied back.
func (b *builder) passObject(f *function, object operand, copiesOut *[]copyOut) tree.Expr {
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
	base := b.temporary(f.owner, b.firstFields(object, f.owner).expr)
	for i := 0; changes && i < f.owner.parts(); i++ {
		*copiesOut = append(*copiesOut, copyOut{b.part(object, i), b.part(base, i)})
	}
	return base.expr
}
