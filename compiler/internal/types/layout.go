package types

// Layout is where the parts of a type lie in a buffer. One struct has a different Layout for each
// packing and majorness that it is used with.
type Layout struct {
	Type *Type
	// Offset is counted from the start of the enclosing struct.
	Offset      int
	Size, Align int
	// Stride is the distance between an array's elements, or between a matrix's columns or rows.
	Stride int
	// RowMajor is the order that reaches this part, whether or not it holds a matrix.
	RowMajor bool
	// Elem is an array's element.
	Elem *Layout
	// Fields are a struct's members.
	Fields []Layout
}

const registerBytes = 16

// BlockPacking returns the rule that a block is laid out by. Where the driver may choose, it is
// std140 for uniform blocks and std430 for the others.
func BlockPacking(written Packing, space Space) Packing {
	switch {
	case written >= Std140:
		return written
	case space == Uniform:
		return Std140
	}
	return Std430
}

// LayoutOf lays t out. A field's own Offset, Align and Majorness take precedence over the rule.
func LayoutOf(t *Type, packing Packing, major Majorness) Layout {
	layout := Layout{Type: t, RowMajor: major == RowMajor}
	switch t.Kind {
	case Struct:
		layout.placeFields(packing, major)
	case Array:
		elem := LayoutOf(t.Elem, packing, major)
		layout.Elem = &elem
		layout.repeat(elem.Size, elem.Align, t.Len, packing)
	case Matrix:
		count, lanes := t.Len, t.Rows()
		if layout.RowMajor {
			count, lanes = lanes, count
		}
		size, align := vectorLayout(t.Scalar, lanes)
		layout.repeat(size, align, count, packing)
	default:
		layout.Size, layout.Align = vectorLayout(t.Scalar, t.scalars)
	}
	return layout
}

func vectorLayout(scalar Kind, lanes int) (size, align int) {
	size = lanes * scalar.Bytes()
	if lanes == 3 {
		return size, 4 * scalar.Bytes()
	}
	return size, max(size, scalar.Bytes())
}

// aggregateAlign is the alignment of an array or struct whose widest part has the given one.
func aggregateAlign(align int, packing Packing) int {
	if packing == Std430 || packing == HLSLStructured {
		return align
	}
	return max(align, registerBytes)
}

func (l *Layout) repeat(size, align, count int, packing Packing) {
	l.Align = aggregateAlign(align, packing)
	l.Stride = RoundUp(size, l.Align)
	l.Size = saturate(int64(l.Stride) * int64(saturate(int64(count))))
}

func (l *Layout) placeFields(packing Packing, major Majorness) {
	l.Fields = make([]Layout, len(l.Type.Fields))
	next, end, widest := 0, 0, 4
	for i := range l.Fields {
		field := &l.Type.Fields[i]
		placed := LayoutOf(field.Type, packing, field.Majorness.Or(major))
		placed.Offset = RoundUp(field.Offset.Or(placed.firstOffset(next, packing)), field.Align.Or(1))
		next = placed.Offset + placed.Size
		end, widest = max(end, next), max(widest, placed.Align)
		l.Fields[i] = placed
	}
	l.Align = aggregateAlign(widest, packing)
	l.Size = saturate(int64(RoundUp(end, l.Align)))
}

// firstOffset returns the first offset from next at which the member may lie.
func (l *Layout) firstOffset(next int, packing Packing) int {
	if packing >= HLSLConstants && l.Type.Kind == Vector {
		tight := RoundUp(next, l.Type.Scalar.Bytes())
		if tight%registerBytes+l.Size <= registerBytes {
			return tight
		}
		return RoundUp(next, registerBytes)
	}
	return RoundUp(next, l.Align)
}

// RoundUp returns the first multiple that is not below n.
func RoundUp(n, multiple int) int {
	multiple = max(multiple, 1)
	return (n + multiple - 1) / multiple * multiple
}
