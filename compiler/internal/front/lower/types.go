package lower

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// irType returns t with each matrix of integers or bools, which no target has, as an array of columns.
func (l *lowering) irType(t *types.Type) *types.Type {
	switch {
	case t.Kind == types.Matrix && !t.Scalar.IsFloat():
		return types.ArrayOf(t.Elem, t.Len)
	case !t.IsAggregate():
		return t
	case l.irTypes[t] == nil:
		l.irTypes[t] = l.irAggregate(t)
	}
	return l.irTypes[t]
}

func (l *lowering) irAggregate(t *types.Type) *types.Type {
	if t.Kind == types.Array {
		if elem := l.irType(t.Elem); elem != t.Elem {
			return types.ArrayOf(elem, t.Len)
		}
		return t
	}
	fields, changed := make([]types.Field, len(t.Fields)), false
	for i, field := range t.Fields {
		field.Type = l.irType(field.Type)
		fields[i], changed = field, changed || field.Type != t.Fields[i].Type
	}
	switch {
	case !changed:
		return t
	case t.Block:
		return types.NewBlock(t.Name, fields)
	}
	return types.NewStruct(t.Name, fields)
}

func (l *lowering) irConstant(c *ir.Constant) *ir.Constant {
	if t := l.irType(c.Type); t != c.Type {
		return &ir.Constant{Type: t, Bits: c.Bits}
	}
	return c
}
