package passes

import "github.com/selenite/selenite/compiler/internal/ir"

// Folding can reveal that an index is out of range, often in code that never runs. The access has no
// defined result, but GLSL refuses to compile it with a constant, so the nearest valid index is used.
var bounds = &pass{
	Info:   Info{"bounds", "Brings a constant index that is out of range back within it."},
	onFunc: clampIndices,
}

func clampIndices(_ *context, f *ir.Func) (changed bool) {
	f.Body.Walk(func(v *ir.Value) {
		if v.Op != ir.OpIndex && v.Op != ir.OpExtractDynamic && v.Op != ir.OpInsertDynamic {
			return
		}
		index, t := &v.Args[len(v.Args)-1], v.Args[0].Type
		if v.Op == ir.OpIndex {
			t = t.Elem
		}
		if (*index).Op != ir.OpConst {
			return
		}
		written := (*index).Constant().Int(0)
		valid := max(written, 0)
		if t.Len > 0 && t.SpecLen == nil {
			valid = min(valid, int64(t.Len-1))
		}
		if valid != written {
			*index, changed = f.Number((*index).Type, float64(valid)), true
		}
	})
	return changed
}
