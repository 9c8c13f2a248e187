package hlsl

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file selects parts of values: members, swizzles, cells and elements.

// within makes e, a part of x, as writable as x is.
func (b *builder) within(x operand, e tree.Expr, t *Type) operand {
	return operand{expr: e, t: t, span: b.span, writable: x.writable}
}

// part selects a field of a struct or block, or an element of an array.
func (b *builder) part(x operand, i int) operand {
	t := x.t.part(i)
	if value := x.constant(); value != nil {
		return b.constant(value.Member(i), t)
	}
	if whole, ok := x.expr.(*tree.Construct); ok && x.t.ir.HasOpaque() && isGathered(whole) {
		return b.value(whole.Args[i], t)
	}
	switch x.t.class {
	case arrayClass:
		return b.within(x, &tree.Index{Node: b.node(t), X: x.expr, Index: b.number(intType, float64(i)).expr}, t)
	case constantsClass:
		i = x.t.places[i]
	}
	return b.within(x, &tree.Member{Node: b.node(t), X: x.expr, Field: i}, t)
}

// isGathered reports whether an aggregate only collects variables, as a uniform struct of resources does.
func isGathered(whole *tree.Construct) bool {
	for _, arg := range whole.Args {
		if inner, ok := arg.(*tree.Construct); !(ok && isGathered(inner)) && !isRepeatable(arg) {
			return false
		}
	}
	return true
}

// swizzle selects lanes of what is a scalar or vector in the tree.
func (b *builder) swizzle(x operand, lanes ir.Lanes) operand {
	t := vectorOf(x.t.scalar, lanes.Len())
	if value := x.constant(); value != nil {
		return b.constant(pick(value, t, lanes.At), t)
	}
	if lanes == ir.FirstLanes(x.t.count()) {
		return b.within(x, x.expr, t)
	}
	result := b.within(x, &tree.Swizzle{Node: b.node(t), X: x.expr, Lanes: lanes}, t)
	result.writable = result.writable && areDistinct(lanes.Len(), lanes.At)
	return result
}

func pick(value *ir.Constant, t *Type, index func(i int) int) *ir.Constant {
	picked := ir.Zero(t.ir)
	for i := range picked.Bits {
		picked.Bits[i] = value.Bits[index(i)]
	}
	return picked
}

func areDistinct(count int, index func(i int) int) bool {
	seen := 0
	for i := range count {
		if seen&(1<<index(i)) != 0 {
			return false
		}
		seen |= 1 << index(i)
	}
	return true
}

func (b *builder) lane(x operand, i int) operand { return b.swizzle(x, ir.LanesOf(i)) }

// cells selects components of any numeric value by row and column.
func (b *builder) cells(x operand, rows, columns ir.Lanes) operand {
	flat := func(i int) int { return rows.At(i)*x.t.columns + columns.At(i) }
	if x.t.ir.Kind != types.Matrix {
		var lanes ir.Lanes
		for i := range rows.Len() {
			lanes = lanes.Append(flat(i))
		}
		return b.swizzle(x, lanes)
	}
	t := vectorOf(x.t.scalar, rows.Len())
	if value := x.constant(); value != nil {
		return b.constant(pick(value, t, flat), t)
	}
	result := b.within(x, &tree.Cells{Node: b.node(t), X: x.expr, Columns: rows, Lanes: columns}, t)
	result.writable = result.writable && areDistinct(rows.Len(), flat)
	return result
}

func (b *builder) cell(x operand, row, column int) operand {
	return b.cells(x, ir.LanesOf(row), ir.LanesOf(column))
}

// component selects a scalar of a numeric value, counting row by row.
func (b *builder) component(x operand, i int) operand { return b.cell(x, i/x.t.columns, i%x.t.columns) }

func (b *builder) row(x operand, i int) operand { return b.index(x, b.number(intType, float64(i))) }

// member is x.name.
func (b *builder) member(x operand, name token) operand {
	return b.selecting(x, func(x operand) operand {
		switch x.t.class {
		case structClass, constantsClass:
			if i, isField := x.t.declared().numbers[name.Text]; isField {
				return b.part(x, i)
			}
			if static := x.t.declared().members.own(name.Text, variableSymbol); static != nil {
				b.runEffects(x)
				return b.finish(static.variable(b))
			}
		case scalarClass, vectorClass:
			if lanes, ok := parseSwizzle(name.Text, x.t.columns); ok {
				return b.swizzle(x, lanes)
			}
		case matrixClass:
			if rows, columns, ok := parseCells(name.Text, x.t); ok {
				return b.cells(x, rows, columns)
			}
		case arrayClass:
			if name.Text == "Length" && x.t.spec != nil {
				return b.convert(b.specValue(x.t.spec), uintType)
			}
			if name.Text == "Length" && x.t.length > 0 {
				return b.number(uintType, float64(x.t.length))
			}
		}
		b.fail(name.Span, "%s has no member '%s'", x.t, name.Text)
		return operand{}
	})
}

func parseSwizzle(text string, components int) (lanes ir.Lanes, ok bool) {
	letters := "xyzw"
	if strings.IndexByte(letters, text[0]) < 0 {
		letters = "rgba"
	}
	for i := range len(text) {
		lane := strings.IndexByte(letters[:components], text[i])
		if lane < 0 || i == 4 {
			return 0, false
		}
		lanes = lanes.Append(lane)
	}
	return lanes, true
}

// parseCells reads a matrix swizzle: _m00_m11 counts from 0, and _11_22 from 1.
func parseCells(text string, t *Type) (rows, columns ir.Lanes, ok bool) {
	text, ok = strings.CutPrefix(text, "_")
	for cell := range strings.SplitSeq(text, "_") {
		first := '1'
		if rest, fromZero := strings.CutPrefix(cell, "m"); fromZero {
			cell, first = rest, '0'
		}
		if len(cell) != 2 || rows.Len() == 4 {
			return 0, 0, false
		}
		row, column := int(cell[0])-int(first), int(cell[1])-int(first)
		if row < 0 || row >= t.rows || column < 0 || column >= t.columns {
			return 0, 0, false
		}
		rows, columns = rows.Append(row), columns.Append(column)
	}
	return rows, columns, ok
}

// index is x[index].
func (b *builder) index(x, index operand) operand {
	if x.t.class == textureClass {
		return b.texelAt(x, index)
	}
	if !index.t.isNumeric() || index.t.count() != 1 {
		b.fail(index.span, "an index must be a scalar, not %s", index.t)
	}
	if index.t.scalar != types.Uint {
		index = b.convert(index, intType)
	}
	switch {
	case x.t.class == bufferClass && x.t.isIndexed():
		return b.element(x, index)
	case x.t.class == arrayClass:
		return b.arrayElement(x, index)
	case !x.t.isNumeric():
		b.fail(x.span, "%s cannot be indexed", x.t)
	}
	return b.selecting(x, func(x operand) operand { return b.numericElement(x, index) })
}

func (b *builder) checkBounds(index operand, length int) (at int, known bool) {
	if index.constant() == nil {
		return 0, false
	}
	if at = b.constantInt(index); at < 0 || at >= length {
		b.fail(index.span, "the index %d is outside 0 to %d", at, length-1)
	}
	return at, true
}

func (b *builder) arrayElement(x, index operand) operand {
	if x.t.length > 0 && x.t.spec == nil {
		if at, known := b.checkBounds(index, x.t.length); known && x.counter == nil {
			return b.part(x, at)
		}
	}
	if x.counter == nil {
		return b.within(x, &tree.Index{Node: b.node(x.t.elem), X: x.expr, Index: index.expr}, x.t.elem)
	}
	// An array of buffers has an array of counters, which the same index selects from.
	index = b.saved(index)
	element := b.finish(b.within(x, &tree.Index{Node: b.node(x.t.elem), X: x.expr, Index: index.expr}, x.t.elem))
	element.counter = func() tree.Expr {
		all := x.counter()
		return &tree.Index{Node: tree.Node{Type: all.Info().Type.Elem, Span: b.span}, X: all, Index: index.expr}
	}
	return element
}

func (b *builder) numericElement(x, index operand) operand {
	t, length := scalarOf(x.t.scalar), x.t.columns
	if x.t.class == matrixClass {
		t, length = &numericTypes[x.t.scalar][0][x.t.columns], x.t.rows
	}
	at, known := b.checkBounds(index, length)
	switch value := x.constant(); {
	case length == 1:
		b.runEffects(index)
		return b.finish(b.within(x, x.expr, t))
	case known && value != nil:
		return b.constant(value.Member(at), t)
	case known && x.t.ir.Kind == types.Vector:
		return b.within(x, b.lane(x, at).expr, t)
	}
	return b.within(x, &tree.Index{Node: b.node(t), X: x.expr, Index: index.expr}, t)
}
