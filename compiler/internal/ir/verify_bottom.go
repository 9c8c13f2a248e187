package ir

import "github.com/selenite/selenite/compiler/internal/types"

// The Bottom profile adds what GLSL and SPIR-V both need:
//
//   - A branch goes one level: an Exit leaves the If whose region it ends, or passes through Ifs alone
//     to a Loop, Switch or Block; a Continue passes through Ifs and Switches alone.
//   - A handle is loaded from a uniform or a parameter, or combined. It never passes through a variable,
//     a phi, a Select, a composite or a result, so a back end can restate it at each use.
//   - A pointer parameter points at a function variable, or at a uniform that holds opaque values but no
//     image; and a function variable is passed whole.
//   - Interpolation names an input, and an atomic names a buffer or shared variable.

func (c *verifier) bottomInstruction(v *Value) {
	switch v.Op {
	case OpExit, OpContinue:
		c.require(c.goesOneLevel(v), v, "Bottom IR has no branch of several levels")
	case OpLoad:
		c.require(!v.Type.HasOpaque() || v.Type.Kind == types.Opaque && v.Args[0].Type.Space == types.Uniform, v, "a handle must be loaded from a uniform")
	case OpVar:
		c.require(!v.Type.Elem.HasOpaque(), v, "a variable cannot hold a handle")
	case OpInterpolateAtCentroid, OpInterpolateAtSample, OpInterpolateAtOffset:
		c.require(v.Args[0].Type.Space == types.Input, v, "only an input can be interpolated")
	case OpAtomic:
		space := v.Args[0].Type.Space
		c.require(space == types.Buffer || space == types.Shared, v, "an atomic needs a buffer or shared variable")
	case OpCall:
		for _, arg := range v.Args {
			c.require(arg.Type.Kind != types.Pointer || arg.Type.Space != types.Function || arg.Root() == arg, v, "a variable must be passed whole")
		}
	}
	c.require(!v.Type.HasOpaque() || v.Op == OpLoad || v.Op == OpCombine, v, "a handle must be known at compile time")
}

func (c *verifier) goesOneLevel(v *Value) bool {
	for i := len(c.path) - 1; ; i-- {
		control := c.path[i].control
		if control == v.Target() {
			return control.Op != OpIf || i == len(c.path)-1
		}
		if control.Op != OpIf && (control.Op != OpSwitch || v.Op != OpContinue) {
			return false
		}
	}
}

// bottomReceiver checks a phi or a parameter.
func (c *verifier) bottomReceiver(v *Value) {
	c.require(!v.Type.HasOpaque(), v, "a handle must be known at compile time")
	c.require(v.Op != OpParam || IsPortableParam(v.Type), v, "a function with such a parameter must be inlined")
}

// IsPortableParam reports whether a function with a parameter of type t may remain in Bottom IR.
func IsPortableParam(t *types.Type) bool {
	if t.Kind != types.Pointer {
		return !t.HasOpaque()
	}
	if t.Space == types.Function {
		return !t.Elem.HasOpaque()
	}
	return t.Space == types.Uniform && t.Elem.HasOpaque() &&
		!t.Elem.Contains(func(part *types.Type) bool { return part.Kind == types.Opaque && part.Resource.Class == types.Image })
}
