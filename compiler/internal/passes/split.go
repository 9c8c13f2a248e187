package passes

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A local struct or array whose parts are only named by constants is a set of separate variables.
// A load of the whole gathers them and a store scatters them. Phis of structs are split likewise.
var split = &pass{
	Info:   Info{"split", "Gives each member of a local struct or array a variable of its own."},
	onFunc: splitAggregates,
}

// maxSplitScalars bounds what is split for speed. What holds a handle must be split at any size.
const maxSplitScalars = 256

func splitAggregates(c *context, f *ir.Func) (changed bool) {
	// Each round takes one level of nesting apart.
	for {
		s := splitter{accesses: zeroed(&c.scratch.numbers, f), fates: zeroed(&c.scratch.masks, f)}
		s.survey(f.Body)
		if cost := s.cost(); cost == 0 || !c.budgets.parts.spend(cost) {
			return changed
		}
		if s.phiCost > 0 {
			c.splitPhis(f, isSplittablePhi)
		}
		if len(s.variables) > 0 {
			s.parts = make(map[*ir.Value][]*ir.Value, len(s.variables))
			c.rewrite(f, opsBetween(ir.OpVar, ir.OpStore), s.visit)
		}
		changed = true
	}
}

// The bits of a variable's fate. It is split if it is just wanted.
const (
	wanted = 1 << iota
	blocked
)

type splitter struct {
	// variables are the candidates. By id, fates says what is known of each, and accesses counts its loads and stores.
	variables []*ir.Value
	fates     []uint8
	accesses  []int32
	// phiCost counts the parts of the phis to be split, and of their operands.
	phiCost int64
	parts   map[*ir.Value][]*ir.Value
}

func (s *splitter) survey(r *ir.Region) {
	for _, v := range r.Values {
		switch v.Op {
		case ir.OpVar:
			if t := v.Type.Elem; t.IsAggregate() && isSmall(t) {
				s.variables = append(s.variables, v)
				// An array that is only moved whole gains nothing.
				s.fates[v.ID] = wanted * uint8(truth(t.Kind == types.Struct || t.HasOpaque()))
			}
		case ir.OpIndex:
			if indexesDynamically(v) {
				s.fates[v.Args[0].ID] |= blocked
			} else {
				s.fates[v.Args[0].ID] |= wanted
			}
		case ir.OpLoad, ir.OpStore:
			s.accesses[v.Args[0].ID]++
		case ir.OpCall:
			for _, arg := range v.Args {
				s.fates[arg.ID] |= blocked
			}
		default:
			if v.Op.Is(ir.Branches | ir.OwnsRegions) {
				s.phiCost += phiParts(v, isSplittablePhi)
			}
			for _, inner := range regionsOf(v) {
				s.survey(inner)
			}
		}
	}
}

// cost drops the candidates that stay whole, and counts the parts that splitting the rest takes.
func (s *splitter) cost() int64 {
	s.variables = slices.DeleteFunc(s.variables, func(v *ir.Value) bool { return s.fates[v.ID] != wanted })
	total := s.phiCost
	for _, v := range s.variables {
		total += int64(v.Type.Elem.Members()) * int64(1+s.accesses[v.ID])
	}
	return total
}

func (s *splitter) visit(b *builder, v *ir.Value) *ir.Value {
	switch {
	case len(s.variables) > 0 && v == s.variables[0]:
		s.variables, s.parts[v] = s.variables[1:], declareParts(b, v)
		return remove(v)
	case v.Op != ir.OpVar && v.Args[0].Op == ir.OpRemoved:
		return accessParts(b, v, s.parts[v.Args[0]])
	}
	return nil
}

func isSmall(t *types.Type) bool {
	return (t.Scalars() <= maxSplitScalars || t.HasOpaque()) && t.SpecLen == nil && t.Members() > 0
}

func isSplittablePhi(phi *ir.Value) bool {
	return phi.Type.Kind == types.Struct && isSmall(phi.Type) || phi.Type.Kind == types.Array && phi.Type.HasOpaque()
}

// describePart gives a new variable or phi the name and precision of a direct part of another.
func describePart(part, of *ir.Value, t *types.Type, i int) {
	part.Precision, part.Flags = of.Precision, of.Flags
	var suffix string
	switch t.Kind {
	case types.Struct:
		part.Precision, suffix = cmp.Or(t.Fields[i].Precision, of.Precision), t.Fields[i].Name
	case types.Vector:
		suffix = "xyzw"[i : i+1]
	default:
		suffix = strconv.Itoa(i)
	}
	if of.Name != "" {
		part.Name = of.Name + "_" + suffix
	}
}

func declareParts(b *builder, variable *ir.Value) []*ir.Value {
	t := variable.Type.Elem
	parts := make([]*ir.Value, t.Members())
	for i := range parts {
		parts[i] = b.Var("", t.Member(i), types.NoPrecision)
		describePart(parts[i], variable, t, i)
	}
	return parts
}

func accessParts(b *builder, v *ir.Value, parts []*ir.Value) *ir.Value {
	switch v.Op {
	case ir.OpLoad:
		return b.build(v.Type, func(i int) *ir.Value { return b.Load(parts[i]) })
	case ir.OpStore:
		for i, part := range parts {
			b.Store(part, b.part(v.Args[1], i))
		}
		return remove(v)
	}
	i, _ := partIndex(v)
	return parts[i]
}

func hasSpecLength(t *types.Type) bool {
	return t.IsAggregate() && t.Contains(func(part *types.Type) bool { return part.SpecLen != nil })
}
