package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

func (c *checker) callBuiltin(site *callSite, f *builtins.Function) tree.Expr {
	c.outline.useBuiltin(site.name.Span, f)
	if !c.passArguments(site, f.Params) {
		return bad
	}
	inputs := len(site.args)
	for i, param := range f.Params {
		if param.Marks&builtins.Out != 0 {
			inputs = min(inputs, i)
		} else if param.Marks != 0 && !c.checkBuiltinArgument(site, f, i) {
			return bad
		}
	}
	e := c.operations.New(tree.Operation{Node: tree.Node{Type: f.Result, Span: site.Span}, Op: f.Op, Imm: f.Imm, Args: site.args[:inputs], Outs: site.args[inputs:]})
	e.Precision = c.operationPrecision(site.args[:min(f.PrecisionOperands, inputs)]...)
	if f.Precision != types.NoPrecision && c.tracked {
		e.Precision = f.Precision
	}
	switch f.Op {
	case ir.OpConst:
		return sequence([]tree.Stmt{evaluate(e.Args[0])}, &tree.Const{Node: e.Node, Value: ir.Zero(f.Result)}, site.Span)
	case ir.OpFixedTransform:
		for _, name := range [...]string{"gl_Vertex", "gl_ModelViewProjectionMatrix"} {
			e.Args = append(e.Args, c.identifier(syntax.NewIdent(name, site.Span)))
		}
	case ir.OpBarrier, ir.OpBeginInterlock, ir.OpEndInterlock:
		c.checkSynchronisation(site.name, f)
	case ir.OpImageAtomic:
		c.checkAtomicImage(site, f)
	}
	if f.Reversed {
		return reversedOperation(e)
	}
	if f.Folds() && len(e.Outs) == 0 {
		return foldOperation(e)
	}
	return e
}

// reversedOperation gives an op its arguments last to first, while they are still evaluated first to last.
func reversedOperation(e *tree.Operation) tree.Expr {
	var before []tree.Stmt
	if slices.ContainsFunc(e.Args, hasEffects) {
		for i, arg := range e.Args {
			node := *arg.Info()
			held := &tree.Var{Type: node.Type, Precision: precisionOf(arg), Span: node.Span}
			before = append(before, &tree.Declare{At: tree.At{Span: node.Span}, Var: held, Init: arg})
			e.Args[i] = &tree.Ref{Node: node, Var: held}
		}
	}
	slices.Reverse(e.Args)
	if before != nil {
		return sequence(before, e, e.Span)
	}
	return foldOperation(e)
}

// checkBuiltinArgument applies what a parameter's marks ask of its argument.
func (c *checker) checkBuiltinArgument(site *callSite, f *builtins.Function, i int) bool {
	arg, span, marks, name := site.args[i], site.Args[i].Extent(), f.Params[i].Marks, site.name.Text
	switch space := spaceOfPlace(arg); {
	case marks&builtins.Constant != 0:
		return c.checkConstantArgument(site, f, i)
	case marks&builtins.Memory != 0 && space != types.Buffer && space != types.Shared:
		c.errorf(span, "%s works only on a buffer variable or a shared one", name)
	case marks&builtins.Interpolant != 0 && space != types.Input:
		c.errorf(span, "%s works only on an input", name)
	case marks&builtins.Interpolant != 0 && isSwizzle(arg) && !c.version.AtLeast(440, 0):
		c.errorf(span, "%s needs a whole input here, not a swizzle", name)
	case marks&builtins.ReadsImage != 0 && c.memoryOf(arg)&types.WriteOnly != 0:
		c.errorf(span, "%s cannot read a writeonly image", name)
	case marks&builtins.WritesImage != 0 && c.memoryOf(arg)&types.ReadOnly != 0:
		c.errorf(span, "%s cannot write a readonly image", name)
	default:
		return true
	}
	return false
}

func isSwizzle(e tree.Expr) bool {
	_, is := e.(*tree.Swizzle)
	return is
}

func (c *checker) checkConstantArgument(site *callSite, f *builtins.Function, i int) bool {
	arg, span, role := site.args[i], site.Args[i].Extent(), f.Params[i].Name
	value := constantOf(arg)
	if value == nil {
		if !f.NeedsConstant(i, c.target) {
			return true
		}
		spec := c.specOf(arg)
		if spec == nil {
			c.errorf(span, "the argument '%s' of %s must be a constant expression", role, f.Name)
			return false
		}
		site.args[i] = &tree.SpecConst{Node: *arg.Info(), Spec: spec}
		return true
	}
	least, most := 0, 3
	switch {
	case f.Op != ir.OpSample:
		most = lastStream
	case ir.Texturing(f.Imm)&ir.TexGather == 0:
		least, most = builtins.Limit("gl_MinProgramTexelOffset"), builtins.Limit("gl_MaxProgramTexelOffset")
	case !value.Type.IsScalar():
		// Only the device knows how far a gather may reach.
		return true
	}
	for lane := range value.Bits {
		if n := value.Int(lane); n < int64(least) || n > int64(most) {
			c.errorf(span, "the argument '%s' of %s must be from %d to %d, not %d", role, f.Name, least, most, n)
			return false
		}
	}
	return true
}

func (c *checker) checkAtomicImage(site *callSite, f *builtins.Function) {
	if root := c.rootOf(site.args[0]); root != nil && root.Global != nil && isOpaque(root.Type, types.Image) && !root.Global.Format.IsOneWord() {
		c.errorf(site.Args[0].Extent(), "%s needs an image of format r32i, r32ui or r32f", f.Name)
	}
}

// checkSynchronisation keeps the calls that every invocation must reach alike in the straight part of main.
func (c *checker) checkSynchronisation(name syntax.Name, f *builtins.Function) {
	if f.Op == ir.OpBarrier && (c.stage != types.TessControl || ir.Barrier(f.Imm)&ir.Synchronise == 0) {
		return
	}
	body := &c.body
	switch {
	case body.function.Name != entryName:
		c.errorf(name.Span, "%s can only be called in main", name.Text)
	case body.branches > 0 || body.hasReturned:
		c.errorf(name.Span, "%s cannot be in a branch or a loop, or come after a return", name.Text)
	case f.Op == ir.OpBeginInterlock && body.interlock != ir.OpRemoved, f.Op == ir.OpEndInterlock && body.interlock != ir.OpBeginInterlock:
		c.errorf(name.Span, "an interlock must be begun once, and then ended once")
	}
	if f.Op != ir.OpBarrier {
		body.interlock = f.Op
	}
}
