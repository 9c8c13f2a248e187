package passes

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// An If whose arms only compute a little may run both and select the results. Nothing in the arms
// writes, samples, needs its quad, or could fault on operands that the condition guarded it from; and a
// select passes on the chosen value alone, so a NaN from the other arm does no harm.
var flatten = &pass{
	Info:   Info{"flatten", "Replaces a small if and else with both arms and a select."},
	onFunc: flattenConditionals,
}

const (
	// maxFlattenCost bounds the cost of both arms and the selects together.
	maxFlattenCost = 8
	// maxHintedCost does so where the source asks for flattening.
	maxHintedCost = 200
	// selectCost is more than one so that an If that sets many variables stays an If.
	selectCost = 2
)

func flattenConditionals(c *context, f *ir.Func) bool {
	changed := flattenIn(c.newBuilder(f), f.Body)
	if changed {
		f.Sweep()
	}
	return changed
}

func flattenIn(b *builder, r *ir.Region) (changed bool) {
	found := false
	for _, v := range r.Values {
		for _, inner := range regionsOf(v) {
			changed = flattenIn(b, inner) || changed
		}
		found = found || v.Op == ir.OpIf && isFlat(v)
	}
	if !found {
		return changed
	}
	for _, v := range r.Values {
		if !isFlat(v) {
			b.Append(v)
			continue
		}
		yes, no := v.Region(ir.Then), v.Region(ir.Else)
		b.Region.Values = append(append(b.Region.Values, withoutEnd(yes)...), withoutEnd(no)...)
		for i, result := range v.Control().Results {
			b.Like(result)
			b.Loc = v.Loc
			replace(result, b.Typed(ir.OpSelect, result.Type, 0, v.Args[0], yes.Terminator().Args[i], no.Terminator().Args[i]))
		}
	}
	b.moveInto(r, 0)
	return true
}

func isFlat(v *ir.Value) bool {
	if v.Op != ir.OpIf || v.Flags&ir.HintKeep != 0 {
		return false
	}
	allowance := maxFlattenCost
	if v.Flags&ir.HintUnroll != 0 {
		allowance = maxHintedCost
	}
	for _, result := range v.Control().Results {
		allowance -= selectCost
		if !result.Type.IsScalarOrVector() {
			return false
		}
	}
	for _, arm := range regionsOf(v) {
		for _, inner := range withoutEnd(arm) {
			inner.ResolveArgs()
			allowance -= cost(inner)
			if allowance < 0 || !maySpeculate(inner) || inner.Type.Kind == types.Opaque {
				return false
			}
		}
		if !isExit(arm.Terminator(), v) {
			return false
		}
	}
	return allowance >= 0
}
