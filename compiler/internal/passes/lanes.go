package passes

import (
	"math/bits"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A backward walk finds which lanes of each vector are ever read. A shuffle then need not gather the
// others, which often leaves whole computations dead. And an operation on vectors that is wanted for
// only some lanes, or whose operands are all one scalar spread, is done on fewer lanes where that takes
// no more instructions. Each lane that is read is computed just as before.
var deadLanes = &pass{
	Info:   Info{"lanes", "Stops computing the lanes of a vector that nothing reads."},
	onFunc: removeDeadLanes,
}

const allLanes = 0xF

type laneDemand struct {
	// read is, by id, a mask of the lanes that are read. Any bit stands for all of what is no vector.
	read []uint8
	// asWhole marks what a user needs at its full width, even if not all lanes matter.
	asWhole []bool
}

func removeDeadLanes(c *context, f *ir.Func) bool {
	d := laneDemand{read: zeroed(&c.scratch.masks, f), asWhole: zeroed(&c.scratch.marks, f)}
	d.region(f.Body)
	return c.rewrite(f, everyOp, func(b *builder, v *ir.Value) *ir.Value {
		if v.Type.Kind != types.Vector || d.read[v.ID] == 0 {
			return nil
		}
		read := d.read[v.ID] & (1<<v.Type.Len - 1)
		switch {
		case isShuffle(v):
			return dropUnread(b, v, read)
		case !v.Op.Is(ir.Lanewise) || v.Op.Is(ir.NeedsQuad) || !c.hasSwizzles():
			return nil
		case !slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return !isSpread(arg) }):
			return b.Splat(v.Type, narrowed(b, v, ir.FirstLanes(1)))
		case bits.OnesCount8(read) < v.Type.Len && !d.asWhole[v.ID]:
			return narrow(b, v, read)
		}
		return nil
	})
}

func (d *laneDemand) region(r *ir.Region) {
	for _, v := range slices.Backward(r.Values) {
		switch {
		case v.Op.Is(ir.OwnsRegions):
			d.control(v)
		case v.Op.Is(ir.Branches):
			for i, phi := range *v.Destination() {
				d.need(v.Args[i], d.read[phi.ID], true)
			}
		default:
			d.instruction(v)
		}
	}
}

func (d *laneDemand) need(v *ir.Value, lanes uint8, asWhole bool) {
	d.read[v.ID] |= lanes
	d.asWhole[v.ID] = d.asWhole[v.ID] || asWhole
}

func (d *laneDemand) control(v *ir.Value) {
	if v.Op == ir.OpLoop {
		// Reading all of what goes round a loop saves walking it again.
		for _, phi := range v.Region(ir.Body).Params {
			d.read[phi.ID] = allLanes
		}
	}
	for _, r := range slices.Backward(regionsOf(v)) {
		d.region(r)
	}
	for _, arg := range v.Args {
		d.need(arg, allLanes, true)
	}
}

func (d *laneDemand) instruction(v *ir.Value) {
	read, isVector := d.read[v.ID], v.Type.Kind == types.Vector
	switch {
	case v.Op == ir.OpExtract && v.Args[0].Type.Kind == types.Vector:
		if read != 0 {
			d.need(v.Args[0], 1<<v.Imm, false)
		}
	case isVector && isShuffle(v):
		for i := range v.Type.Len {
			if operand, part := stepBack(v, i); read&(1<<i) != 0 {
				d.need(v.Args[operand], 1<<max(part, 0), v.Op != ir.OpSwizzle)
			}
		}
	case isVector && (v.Op.Is(ir.Lanewise) || v.Op == ir.OpSelect):
		for _, arg := range v.Args {
			d.need(arg, read, true)
		}
	default:
		for _, arg := range v.Args {
			d.need(arg, allLanes, true)
		}
	}
}

// dropUnread takes from a shuffle the operands that supply no lane that is read.
func dropUnread(b *builder, v *ir.Value, read uint8) (changed *ir.Value) {
	var needed [4]bool
	for i := range v.Type.Len {
		operand, _ := stepBack(v, i)
		needed[operand] = needed[operand] || read&(1<<i) != 0
	}
	if isInsert(v) && !needed[1] {
		return v.Args[0]
	}
	for i, arg := range v.Args {
		if !needed[i] && arg.Op != ir.OpUndef {
			v.Args[i], changed = b.Func.Undef(arg.Type), v
		}
	}
	return changed
}

func isSpread(v *ir.Value) bool {
	return v.Op == ir.OpSplat || v.Op == ir.OpConst && v.Constant().IsUniform()
}

func pickLanes(picked run, v *ir.Value, lanes ir.Lanes) run {
	for i := range lanes.Len() {
		picked = append(picked, traceLane(v, lanes.At(i), anyShuffle))
	}
	return picked
}

// narrowed builds a lanewise operation for some of its lanes.
func narrowed(b *builder, v *ir.Value, lanes ir.Lanes) *ir.Value {
	var args [3]*ir.Value
	for i, arg := range v.Args {
		var few [4]lane
		if picked := pickLanes(few[:0], arg, lanes); picked.isOneRun() {
			args[i] = b.gather(picked)
		} else {
			args[i] = b.Swizzle(arg, lanes)
		}
	}
	return b.fold(b.Typed(v.Op, types.VectorOf(v.Type.Scalar, lanes.Len()), v.Imm, args[:len(v.Args)]...))
}

// narrow computes only the lanes that are read, if at most one operand then needs a swizzle of its own.
// The swizzles and extracts that use the result will see through the constructor that widens it again.
func narrow(b *builder, v *ir.Value, read uint8) *ir.Value {
	var lanes ir.Lanes
	for i := range v.Type.Len {
		if read&(1<<i) != 0 {
			lanes = lanes.Append(i)
		}
	}
	swizzles := 0
	for _, arg := range v.Args {
		if arg.Op != ir.OpConst && !isShuffle(arg) {
			swizzles++
		}
	}
	if swizzles > 1 {
		return nil
	}
	result, rest := narrowed(b, v, lanes), b.Func.Undef(v.Type)
	if lanes.Len() == 1 {
		return b.Insert(rest, result, lanes.At(0))
	}
	return b.Typed(ir.OpMultiInsert, v.Type, uint32(lanes), rest, result)
}
