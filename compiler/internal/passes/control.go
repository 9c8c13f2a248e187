package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file holds what many passes ask of control instructions and phis, and do to them.

// regionsOf returns the regions that an instruction owns, if any.
func regionsOf(v *ir.Value) []*ir.Region {
	if !v.Op.Is(ir.OwnsRegions) {
		return nil
	}
	return v.Control().Regions
}

func hasControl(r *ir.Region) bool {
	return slices.ContainsFunc(r.Values, func(v *ir.Value) bool { return v.Op.Is(ir.OwnsRegions) })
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

func isContinue(v, loop *ir.Value) bool { return v.Op == ir.OpContinue && v.Target() == loop }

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

// holds reports whether any instruction in r, at any depth, passes a test.
func holds(r *ir.Region, test func(*ir.Value) bool) bool {
	for _, v := range r.Values {
		if test(v) {
			return true
		}
		for _, inner := range regionsOf(v) {
			if holds(inner, test) {
				return true
			}
		}
	}
	return false
}

// contains reports whether v or any instruction inside it passes a test.
func contains(v *ir.Value, test func(*ir.Value) bool) bool {
	return test(v) || slices.ContainsFunc(regionsOf(v), func(r *ir.Region) bool { return holds(r, test) })
}

// withoutEnd returns the instructions of a region before its terminator.
func withoutEnd(r *ir.Region) []*ir.Value { return r.Values[: len(r.Values)-1 : len(r.Values)-1] }

// replacePhis replaces each phi with the operand that its only edge gives it.
func replacePhis(phis, args []*ir.Value) {
	for i, phi := range phis {
		replace(phi, args[i].Resolve())
	}
}

// replace is ReplaceWith that hands the author's name on.
func replace(v, with *ir.Value) {
	nameAfter(with, v)
	v.ReplaceWith(with)
}

// nameAfter gives an instruction or phi without a name that of another value.
func nameAfter(v, other *ir.Value) {
	if v.Name == "" && v.Op >= ir.OpPhi {
		v.Name = other.Name
	}
}

// addPhiLike appends a phi with the type, precision and name of another value.
func addPhiLike(f *ir.Func, phis *[]*ir.Value, like *ir.Value, loc ir.Loc) *ir.Value {
	phi := f.AddPhi(phis, like.Type, loc)
	phi.Precision, phi.Name, phi.Flags = like.Precision, like.Name, like.Flags&(ir.Precise|ir.Invariant)
	return phi
}

// bindAll makes copies use the operands of one edge in place of the phis that those set.
func bindAll(cloner *ir.Cloner, phis, args []*ir.Value) {
	for i, phi := range phis {
		cloner.Bind(phi, args[i])
	}
}

func boolean(f *ir.Func, b bool) *ir.Value { return f.Fill(types.BoolType, uint64(truth(b))) }

func unreachable(f *ir.Func, loc ir.Loc) *ir.Value {
	return f.NewValue(ir.OpUnreachable, types.VoidType, loc)
}

// newBlock returns a Block around instructions that end in a terminator.
func newBlock(f *ir.Func, loc ir.Loc, values []*ir.Value) *ir.Value {
	block := f.NewControl(ir.OpBlock, loc)
	block.Region(0).Values = values
	return block
}

// continueTo turns the continues of a loop that lie in a Block into exits of that Block.
func continueTo(block, loop *ir.Value) {
	eachTerminator(block.Region(0), func(_ *ir.Region, end *ir.Value) {
		if isContinue(end, loop) {
			end.SetBranch(ir.OpExit, block)
		}
	})
}

// maxNesting is how deep passes put anything by choice. It leaves room for what a back end needs later.
const maxNesting = ir.MaxDepth * 2 / 3

// isContinuing reports whether region i of a control instruction is one that only Next may leave.
func isContinuing(v *ir.Value, i int) bool { return v.Op == ir.OpLoop && i == ir.Continuing }

// eachPhiList visits the parameters of each region of a control instruction, and then its results.
func eachPhiList(v *ir.Value, visit func(list *[]*ir.Value)) {
	control := v.Control()
	for _, r := range control.Regions {
		visit(&r.Params)
	}
	visit(&control.Results)
}

// hasPhi reports whether any phi of a control instruction passes a test.
func hasPhi(v *ir.Value, test func(phi *ir.Value) bool) (found bool) {
	eachPhiList(v, func(list *[]*ir.Value) { found = found || slices.ContainsFunc(*list, test) })
	return found
}

// isFallenInto reports whether the case before region i of a switch falls through.
func isFallenInto(v *ir.Value, i int) bool {
	return i > 0 && v.Region(i-1).Terminator().Op == ir.OpFallthrough
}

// An extent sums up some regions.
type extent struct {
	// size measures their instructions, and depth the levels inside them.
	size, depth int
}

// add takes in the extent of a region that lies some levels deeper.
func (e *extent) add(other extent, deeper int) {
	e.size, e.depth = e.size+other.size, max(e.depth, other.depth+deeper)
}
