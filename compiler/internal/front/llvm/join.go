package llvm

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// joinInserts turns each row of inserts that fills a value from undef back into the construct, splat
// or swizzle that it was printed from.
func joinInserts(f *ir.Func) {
	uses := f.UseCounts()
	joinInRegion(f.Body, uses)
	f.Body.Walk(func(v *ir.Value) {
		if v.Op.Is(ir.OwnsRegions) {
			for _, region := range v.Control().Regions {
				joinInRegion(region, uses)
			}
		}
	})
	f.Sweep()
}

func joinInRegion(region *ir.Region, uses []int32) {
	isTemporary := func(v *ir.Value) bool { return uses[v.ID] == 1 && v.Name == "" }
	for i, first := range region.Values {
		count := first.Type.Members()
		if first.Op != ir.OpInsert || first.Args[0].Op != ir.OpUndef || i+count > len(region.Values) {
			continue
		}
		row := region.Values[i : i+count]
		parts := partsOfRow(row, isTemporary)
		if parts == nil {
			continue
		}
		last, before := row[count-1], region.Values[max(i-count, 0):i]
		remove(row[:count-1])
		isVector := last.Type.Kind == types.Vector
		if lanes, ok := lanesOfOneVector(parts, isTemporary); ok && isVector && slices.Equal(before, parts) {
			last.Reset(ir.OpSwizzle, uint32(lanes), parts[0].Args[0])
			remove(before)
		} else if isVector && !slices.ContainsFunc(parts, func(part *ir.Value) bool { return part != parts[0] }) {
			last.Reset(ir.OpSplat, 0, parts[0])
		} else {
			last.Reset(ir.OpConstruct, 0, parts...)
		}
	}
}

func remove(values []*ir.Value) {
	for _, v := range values {
		v.Op = ir.OpRemoved
	}
}

// partsOfRow returns what each insert adds to the one before it, or nil if they are no such row.
func partsOfRow(row []*ir.Value, isTemporary func(*ir.Value) bool) (parts []*ir.Value) {
	for i, v := range row {
		if v.Op != ir.OpInsert || int(v.Imm) != i || i > 0 && (v.Args[0] != row[i-1] || !isTemporary(row[i-1])) {
			return nil
		}
		parts = append(parts, v.Args[1])
	}
	return parts
}

func lanesOfOneVector(parts []*ir.Value, isTemporary func(*ir.Value) bool) (lanes ir.Lanes, ok bool) {
	for _, part := range parts {
		if len(parts) > 4 || part.Op != ir.OpExtract || !isTemporary(part) || part.Args[0] != parts[0].Args[0] ||
			part.Args[0].Type.Kind != types.Vector || part.Precision != part.Args[0].Precision {
			return 0, false
		}
		lanes = lanes.Append(int(part.Imm))
	}
	return lanes, true
}
