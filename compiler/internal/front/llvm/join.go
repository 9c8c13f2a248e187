package llvm

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// joinInserts turns each row of inserts that fills a value from undef back into the construct, splat
// or swizzle that it was printed from.
func joinInserts(f *ir.Func) {
	uses := joiner(f.UseCounts())
	uses.region(f.Body)
	f.Body.Walk(func(v *ir.Value) {
		if v.Op.Is(ir.OwnsRegions) {
			for _, region := range v.Control().Regions {
				uses.region(region)
			}
		}
	})
	f.Sweep()
}

// joiner holds how often each value is used, by id.
type joiner []int32

func (uses joiner) isTemporary(v *ir.Value) bool { return uses[v.ID] == 1 && v.Name == "" }

func (uses joiner) region(region *ir.Region) {
	for i, first := range region.Values {
		count := first.Type.Members()
		if first.Op == ir.OpInsert && first.Args[0].Op == ir.OpUndef && i+count <= len(region.Values) {
			uses.row(region.Values[i:i+count], region.Values[:i])
		}
	}
}

func (uses joiner) row(row, before []*ir.Value) {
	var parts []*ir.Value
	for i, v := range row {
		if v.Op != ir.OpInsert || int(v.Imm) != i || i > 0 && (v.Args[0] != row[i-1] || !uses.isTemporary(row[i-1])) {
			return
		}
		parts = append(parts, v.Args[1])
	}
	last, first := row[len(row)-1], parts[0]
	remove(row[:len(row)-1])
	isUniform := !slices.ContainsFunc(parts, func(part *ir.Value) bool { return part != first })
	switch kind := last.Type.Kind; {
	case kind == types.Vector && isUniform:
		last.Reset(ir.OpSplat, 0, first)
	case kind == types.Vector:
		uses.vector(last, parts, before)
	case kind == types.Matrix && isUniform && first.Op == ir.OpSplat && int(uses[first.ID]) == len(parts) && first.Name == "":
		last.Reset(ir.OpSplat, 0, first.Args[0])
		first.Op = ir.OpRemoved
	default:
		last.Reset(ir.OpConstruct, 0, parts...)
	}
}

// vector makes v of its lanes, taking in the extractions that come just before its row.
func (uses joiner) vector(v *ir.Value, parts, before []*ir.Value) {
	if lanes, ok := uses.lanesOf(parts, before); ok {
		v.Reset(ir.OpSwizzle, uint32(lanes), parts[0].Args[0])
		remove(parts)
		return
	}
	for end := len(parts); end > 0; end-- {
		if parts[end-1].Op != ir.OpExtract || parts[end-1].Args[0].Type.Kind != types.Vector {
			continue
		}
		whole := parts[end-1].Args[0]
		start := max(end-whole.Type.Len, 0)
		if lanes, ok := uses.lanesOf(parts[start:end], before); ok && lanes == ir.FirstLanes(whole.Type.Len) {
			remove(parts[start:end])
			parts, before, end = slices.Replace(parts, start, end, whole), before[:len(before)-lanes.Len()], start+1
		}
	}
	v.Reset(ir.OpConstruct, 0, parts...)
}

// lanesOf returns the lanes that parts extract, if they are from one vector and are the last instructions of before.
func (uses joiner) lanesOf(parts, before []*ir.Value) (lanes ir.Lanes, ok bool) {
	for _, part := range parts {
		if part.Op != ir.OpExtract || !uses.isTemporary(part) || part.Args[0] != parts[0].Args[0] ||
			part.Args[0].Type.Kind != types.Vector || part.Precision != part.Args[0].Precision {
			return 0, false
		}
		lanes = lanes.Append(int(part.Imm))
	}
	return lanes, slices.Equal(before[max(len(before)-len(parts), 0):], parts)
}

func remove(values []*ir.Value) {
	for _, v := range values {
		v.Op = ir.OpRemoved
	}
}
