package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file is the part of decompose that spells matrix ops with ops on columns and scalars.

func (d *decomposer) matrixOp(v, a, b *ir.Value) *ir.Value {
	switch v.Op {
	case ir.OpMatMul:
		return d.product(v.Type, a, b)
	case ir.OpOuterProduct:
		return d.build(v.Type, func(column int) *ir.Value { return d.do(ir.OpMul, a, d.part(b, column)) })
	}
	m := d.cellsOf(a)
	switch v.Op {
	case ir.OpTranspose:
		return d.buildMatrix(v.Type, func(column, row int) *ir.Value { return m[row][column] })
	case ir.OpDeterminant:
		return d.determinant(m)
	}
	adjugate := d.buildMatrix(v.Type, func(column, row int) *ir.Value { return d.cofactor(m, row, column) })
	determinant := d.determinant(m)
	return d.build(v.Type, func(column int) *ir.Value { return d.do(ir.OpDiv, d.part(adjugate, column), determinant) })
}

func (d *decomposer) product(t *types.Type, a, b *ir.Value) *ir.Value {
	switch {
	case a.Type.Kind == types.Vector:
		return d.build(t, func(column int) *ir.Value { return d.do(ir.OpDot, a, d.part(b, column)) })
	case b.Type.Kind == types.Matrix:
		return d.build(t, func(column int) *ir.Value { return d.product(t.Elem, a, d.part(b, column)) })
	}
	sum := d.do(ir.OpMul, d.part(a, 0), d.part(b, 0))
	for column := 1; column < a.Type.Len; column++ {
		sum = d.do(ir.OpAdd, sum, d.do(ir.OpMul, d.part(a, column), d.part(b, column)))
	}
	return sum
}

// cells are the scalars of a matrix, by column and then row.
type cells [][]*ir.Value

func (d *decomposer) cellsOf(matrix *ir.Value) cells {
	m := make(cells, matrix.Type.Len)
	for i := range m {
		column := d.part(matrix, i)
		for row := range column.Type.Len {
			m[i] = append(m[i], d.part(column, row))
		}
	}
	return m
}

func (d *decomposer) buildMatrix(t *types.Type, cell func(column, row int) *ir.Value) *ir.Value {
	return d.build(t, func(column int) *ir.Value {
		return d.build(t.Elem, func(row int) *ir.Value { return cell(column, row) })
	})
}

func (m cells) without(column, row int) (minor cells) {
	for i, scalars := range m {
		if i != column {
			minor = append(minor, slices.Concat(scalars[:row], scalars[row+1:]))
		}
	}
	return minor
}

// determinant expands along the first column. Value numbering shares the minors afterwards.
func (d *decomposer) determinant(m cells) *ir.Value {
	if len(m) == 1 {
		return m[0][0]
	}
	sum := d.do(ir.OpMul, m[0][0], d.determinant(m.without(0, 0)))
	for row := 1; row < len(m); row++ {
		sum = d.do([]ir.Op{ir.OpAdd, ir.OpSub}[row%2], sum, d.do(ir.OpMul, m[0][row], d.determinant(m.without(0, row))))
	}
	return sum
}

func (d *decomposer) cofactor(m cells, column, row int) *ir.Value {
	minor := d.determinant(m.without(column, row))
	if (column+row)%2 == 1 {
		return d.do(ir.OpNeg, minor)
	}
	return minor
}
