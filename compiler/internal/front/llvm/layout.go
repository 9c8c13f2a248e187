package llvm

import (
	ltypes "github.com/llir/llvm/ir/types"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Layout nodes, which hold the qualifiers of a variable or member.

// The operands of a layout node that are not numbers, or not fixed.
const (
	layoutSampler = 3
	layoutExtras  = 9
)

func readLayout(n node, outer types.Majorness) (gla.Layout, types.Qualifiers) {
	l := gla.Layout{Type: gla.TypeLayout(n.number(0)), Precision: n.number(1), Location: n.number(2),
		Mode: n.number(4), Builtin: n.number(5), Binding: n.number(6), Mask: n.number(7), Offset: n.number(8)}
	if l.Type == gla.SamplerLayout {
		s := n.node(layoutSampler)
		l.Sampler = gla.Sampler{Code: s.number(0), Dimension: s.number(2), Arrayed: s.number(3) != 0, Shadow: s.number(4) != 0, Base: s.number(5)}
	}
	for i := layoutExtras; i < len(n.Fields); i += 2 {
		if n.text(i) != gla.TypeKey {
			l.Extras = append(l.Extras, gla.Extra{Key: n.text(i), Value: n.number(i + 1)})
		}
	}
	q, ok := l.Qualifiers(outer)
	n.require(ok, "the layout has an unknown qualifier, or a number out of range")
	return l, q
}

// declared returns the type and qualifiers of a variable or member with a layout node.
func (r *reader) declared(t ltypes.Type, n node, outer types.Majorness) (*types.Type, types.Qualifiers) {
	l, q := readLayout(n, outer)
	var h hint
	for i := layoutExtras; i < len(n.Fields); i += 2 {
		if n.text(i) == gla.TypeKey {
			h = r.readHint(n.node(i + 1))
		}
	}
	switch l.Type {
	case gla.RowMajorMatrix, gla.ColumnMajorMatrix:
		h.leaf = nil
	case gla.Unsigned:
		h.leaf = types.UintType
	case gla.AtomicUint:
		h.leaf = gla.CounterType()
	case gla.SamplerLayout:
		resource, _, _ := l.Sampler.Decode()
		h.leaf = types.OpaqueOf(resource)
	default:
		h.leaf = types.IntType
	}
	return r.memberType(t, h), q
}
