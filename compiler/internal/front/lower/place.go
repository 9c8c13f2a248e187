package lower

import (
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// operand is an evaluated expression: a value, or a place that has not been read yet.
type operand struct {
	// node has the tree's type, which tells a matrix of integers from the array that it becomes.
	node    *tree.Node
	value   *ir.Value
	pointer *ir.Value

	// What is selected within the vector or matrix at pointer, applied in this order:
	columns ir.Lanes  // with lanes, the cells of a matrix
	lanes   ir.Lanes  // a swizzle
	dynamic *ir.Value // one lane, by an index that is not constant
}

func (o operand) isWhole() bool { return o.pointer != nil && o.lanes == 0 && o.dynamic == nil }

// isOwn reports whether only this invocation reaches the place, so a part may be written by rewriting the whole.
func isOwn(pointer *ir.Value) bool {
	return pointer.Type.Space == types.Function || pointer.Type.Space == types.Private
}

func (l *lowering) variable(ref *tree.Ref) operand {
	if g := ref.Var.Global; g != nil {
		return operand{node: &ref.Node, pointer: l.Func.Global(g)}
	}
	return operand{node: &ref.Node, pointer: ref.Var.Address}
}

// part selects a field, element, column or lane by a constant.
func (l *lowering) part(node *tree.Node, x operand, i int) operand {
	switch {
	case x.node.Type.IsScalarOrVector():
		return l.swizzle(node, x, ir.LanesOf(i))
	case x.pointer != nil:
		return operand{node: node, pointer: l.Member(x.pointer, i)}
	}
	return operand{node: node, value: l.Extract(x.value, i)}
}

func (l *lowering) swizzle(node *tree.Node, x operand, lanes ir.Lanes) operand {
	switch {
	case x.node.Type.IsScalar() && lanes.Len() == 1:
	case x.pointer == nil || x.node.Type.IsScalar():
		return operand{node: node, value: l.Swizzle(l.read(x), lanes)}
	case x.lanes == 0:
		x.lanes = lanes
	default:
		x.lanes = x.lanes.Then(lanes)
		if x.columns != 0 {
			x.columns = x.columns.Then(lanes)
		}
	}
	x.node = node
	return x
}

func (l *lowering) cells(e *tree.Cells, x operand) operand {
	if x.pointer == nil {
		return operand{node: &e.Node, value: l.gatherCells(x.value, e.Columns, e.Lanes)}
	}
	return operand{node: &e.Node, pointer: x.pointer, columns: e.Columns, lanes: e.Lanes}
}

func (l *lowering) gatherCells(matrix *ir.Value, columns, lanes ir.Lanes) *ir.Value {
	parts := make([]*ir.Value, lanes.Len())
	for i := range parts {
		parts[i] = l.Extract(l.Extract(matrix, columns.At(i)), lanes.At(i))
	}
	return l.Construct(types.VectorOf(parts[0].Type.Scalar, len(parts)), parts...)
}

func (l *lowering) index(e *tree.Index, x operand) operand {
	index := l.value(e.Index)
	l.atNode(&e.Node)
	t := x.node.Type
	if c := index.Constant(); c != nil && c.Int(0) >= 0 && c.Int(0) < int64(t.Len) && (t.SpecLen == nil || x.pointer == nil) {
		return l.part(&e.Node, x, int(c.Int(0)))
	}
	switch {
	case t.Kind == types.Vector && x.pointer == nil:
		return operand{node: &e.Node, value: l.Op(ir.OpExtractDynamic, x.value, index)}
	case t.Kind == types.Vector && (isOwn(x.pointer) || !x.isWhole()):
		x.node, x.dynamic = &e.Node, index
		return x
	case x.pointer == nil:
		x.pointer = l.inMemory(e.X, x)
	}
	return operand{node: &e.Node, pointer: l.Index(x.pointer, index)}
}

// inMemory gives a value an address, since only memory can be indexed at run time.
func (l *lowering) inMemory(e tree.Expr, x operand) *ir.Value {
	source, isConstant := e.(*tree.Const)
	if !isConstant {
		temporary := l.Var("", x.value.Type, x.node.Precision)
		l.Store(temporary, x.value)
		return temporary
	}
	return l.Func.Global(l.tableOf(x.value.Constant(), source))
}

// read returns an operand's value, loading it now if it is a place.
func (l *lowering) read(x operand) *ir.Value {
	if x.pointer == nil {
		return x.value
	}
	outerLoc, outerPrecision := l.Loc, l.Precision
	l.atNode(x.node)
	value := l.load(x)
	l.Loc, l.Precision = outerLoc, outerPrecision
	return value
}

func (l *lowering) load(x operand) *ir.Value {
	// Other invocations may be writing the lanes beside this one.
	if space := x.pointer.Type.Space; x.lanes.Len() == 1 && (space == types.Buffer || space == types.Shared) {
		return l.Load(l.address(x))
	}
	value := l.Load(x.pointer)
	switch {
	case x.columns != 0:
		value = l.gatherCells(value, x.columns, x.lanes)
	case x.lanes != 0:
		value = l.Swizzle(value, x.lanes)
	}
	if x.dynamic != nil {
		return l.Op(ir.OpExtractDynamic, value, x.dynamic)
	}
	return value
}

// address returns the pointer to a place that is whole or has one lane.
func (l *lowering) address(x operand) *ir.Value {
	if x.dynamic == nil {
		if x.lanes == 0 {
			return x.pointer
		}
		return l.laneAddress(x, 0)
	}
	pointer := x.pointer
	if x.columns != 0 {
		pointer = l.Index(pointer, l.laneAt(x.columns, x.dynamic))
	}
	return l.Index(pointer, l.laneAt(x.lanes, x.dynamic))
}

func (l *lowering) laneAddress(x operand, i int) *ir.Value {
	pointer := x.pointer
	if x.columns != 0 {
		pointer = l.Member(pointer, x.columns.At(i))
	}
	return l.Member(pointer, x.lanes.At(i))
}

// laneAt returns the lane that a swizzle, if there is one, has at an index.
func (l *lowering) laneAt(lanes ir.Lanes, index *ir.Value) *ir.Value {
	if lanes == 0 {
		return index
	}
	numbers := ir.Zero(types.VectorOf(types.Int, lanes.Len()))
	for i := range numbers.Bits {
		numbers.Bits[i] = uint64(lanes.At(i))
	}
	lane := l.Op(ir.OpExtractDynamic, l.Func.Const(numbers), index)
	lane.Precision = index.Precision
	return lane
}

// write stores a value of the place's type.
func (l *lowering) write(x operand, value *ir.Value) {
	switch {
	case x.isWhole():
		nameAfter(x.pointer, value)
		l.Store(x.pointer, value)
	case isOwn(x.pointer) && x.columns == 0:
		l.write(operand{pointer: x.pointer}, l.withLanes(l.Load(x.pointer), x, value))
	case x.dynamic != nil:
		l.Store(l.address(x), value)
	default:
		for i := range x.lanes.Len() {
			l.Store(l.laneAddress(x, i), l.Extract(value, i))
		}
	}
}

func (l *lowering) withLanes(vector *ir.Value, x operand, value *ir.Value) *ir.Value {
	precision := vector.Precision
	if x.dynamic != nil {
		vector = l.Op(ir.OpInsertDynamic, vector, value, l.laneAt(x.lanes, x.dynamic))
		vector.Precision = precision
		return vector
	}
	for i := range x.lanes.Len() {
		vector = l.Insert(vector, l.Extract(value, i), x.lanes.At(i))
		vector.Precision = precision
	}
	return vector
}

// nameAfter gives a computed value the name of the first variable that it is stored in.
func nameAfter(pointer, value *ir.Value) {
	if value.Name != "" || value.Op == ir.OpLoad || value.Op.Is(ir.Floats) && value.Op != ir.OpPhi {
		return
	}
	if g := pointer.Global(); g != nil && g.Space == types.Private {
		value.Name = g.Name
	} else {
		value.Name = pointer.Name
	}
}
