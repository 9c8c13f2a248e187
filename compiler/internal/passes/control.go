package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// regionsOf returns the regions that an instruction owns, if any.
func regionsOf(v *ir.Value) []*ir.Region {
	if !v.Op.Is(ir.OwnsRegions) {
		return nil
	}
	return v.Control().Regions
}

// eachTerminator visits the terminator of r and of every region inside it.
func eachTerminator(r *ir.Region, visit func(r *ir.Region, end *ir.Value)) {
	for _, v := range r.Values {
		for _, inner := range regionsOf(v) {
			eachTerminator(inner, visit)
		}
	}
	visit(r, r.Terminator())
}

func isExit(v, target *ir.Value) bool { return v.Op == ir.OpExit && v.Target() == target }

// exitsIn returns the exits to target that lie inside a control instruction.
func exitsIn(control, target *ir.Value) (exits []*ir.Value) {
	for _, r := range regionsOf(control) {
		eachTerminator(r, func(_ *ir.Region, end *ir.Value) {
			if isExit(end, target) {
				exits = append(exits, end)
			}
		})
	}
	return exits
}

// contains reports whether v or any instruction inside it passes a test.
func contains(v *ir.Value, test func(*ir.Value) bool) bool {
	if test(v) {
		return true
	}
	for _, r := range regionsOf(v) {
		for _, inner := range r.Values {
			if contains(inner, test) {
				return true
			}
		}
	}
	return false
}

// withoutEnd returns the instructions of a region before its terminator.
func withoutEnd(r *ir.Region) []*ir.Value { return r.Values[: len(r.Values)-1 : len(r.Values)-1] }

// replacePhis replaces each phi with the operand that its only edge gives it.
func replacePhis(phis, args []*ir.Value) {
	for i, phi := range phis {
		replace(phi, args[i].Resolve())
	}
}

// replace is ReplaceWith that hands the author's name on to a value without one.
func replace(v, with *ir.Value) {
	if with.Name == "" && with.Op >= ir.OpPhi {
		with.Name = v.Name
	}
	v.ReplaceWith(with)
}

// addPhiLike appends a phi with the type, precision and name of another value.
func addPhiLike(f *ir.Func, phis *[]*ir.Value, like *ir.Value, loc ir.Loc) *ir.Value {
	phi := f.AddPhi(phis, like.Type, loc)
	phi.Precision, phi.Name, phi.Flags = like.Precision, like.Name, like.Flags&(ir.Precise|ir.Invariant)
	return phi
}

// argsThrough returns what the operands of user would be after control is left by exit.
func argsThrough(user, control, exit *ir.Value) []*ir.Value {
	args := make([]*ir.Value, len(user.Args))
	for i, arg := range user.Args {
		args[i] = arg.Resolve()
		if at := slices.Index(control.Control().Results, args[i]); at >= 0 {
			args[i] = exit.Args[at]
		}
	}
	return args
}

func boolean(f *ir.Func, b bool) *ir.Value { return f.Const(ir.Boolean(b)) }

func unreachable(f *ir.Func, loc ir.Loc) *ir.Value {
	return f.NewValue(ir.OpUnreachable, types.VoidType, loc)
}

// newBlock returns a Block around instructions that end in a terminator.
func newBlock(f *ir.Func, loc ir.Loc, values []*ir.Value) *ir.Value {
	block := f.NewControl(ir.OpBlock, loc)
	block.Region(0).Values = values
	return block
}

// isContinuing reports whether region i of a control instruction is one that only Next may leave.
func isContinuing(v *ir.Value, i int) bool { return v.Op == ir.OpLoop && i == ir.Continuing }
