package eval

import "github.com/selenite/selenite/compiler/internal/ir"

// This file computes the ops that mix the lanes of vectors and matrices.

// vector is a vector of up to four lanes; its length is kept by the caller.
type vector[T real] [4]T

func vectorOf[T real](bits []uint64) (v vector[T]) {
	for i, lane := range bits {
		v[i] = value[T](lane)
	}
	return v
}

func dot[T real](a, b vector[T], lanes int) T {
	sum := T(a[0] * b[0])
	for i := 1; i < lanes; i++ {
		sum += T(a[i] * b[i])
	}
	return sum
}

func length[T real](v vector[T], lanes int) T {
	if lanes == 1 {
		return max(v[0], -v[0])
	}
	return sqrt(dot(v, v, lanes))
}

// combination returns a*s - b*t.
func combination[T real](a vector[T], s T, b vector[T], t T) (v vector[T]) {
	for i := range v {
		v[i] = T(a[i]*s) - T(b[i]*t)
	}
	return v
}

func geometry[T real](op ir.Op, out ir.Constant, args []ir.Constant) {
	if op >= ir.OpMatMul {
		matrixOp[T](op, out.Bits, args)
		return
	}
	a, b, c := args[0].Bits, args[min(1, len(args)-1)].Bits, args[len(args)-1].Bits
	result := vectorOp(op, vectorOf[T](a), vectorOf[T](b), vectorOf[T](c), len(a))
	for i := range out.Bits {
		out.Bits[i] = word(result[i])
	}
}

func vectorOp[T real](op ir.Op, a, b, c vector[T], lanes int) (v vector[T]) {
	switch op {
	case ir.OpLength:
		v[0] = length(a, lanes)
	case ir.OpDistance:
		v[0] = length(combination(a, 1, b, 1), lanes)
	case ir.OpDot:
		v[0] = dot(a, b, lanes)
	case ir.OpCross:
		for i := range 3 {
			j, k := (i+1)%3, (i+2)%3
			v[i] = T(a[j]*b[k]) - T(b[j]*a[k])
		}
	case ir.OpNormalize, ir.OpNormalize3D:
		if op == ir.OpNormalize3D {
			lanes = 3
		}
		size := length(a, lanes)
		return vector[T]{a[0] / size, a[1] / size, a[2] / size, a[3] / size}
	case ir.OpLit:
		v = vector[T]{1, greater(a[0], 0), 0, 1}
		if a[0] >= 0 && a[1] >= 0 {
			v[2] = T(pow(float64(a[1]), float64(a[3])))
		}
	case ir.OpFaceForward:
		if dot(c, b, lanes) < 0 {
			return a
		}
		return vector[T]{-a[0], -a[1], -a[2], -a[3]}
	case ir.OpReflect:
		return combination(a, 1, b, 2*dot(b, a, lanes))
	case ir.OpRefract:
		eta, cosine := c[0], dot(b, a, lanes)
		if k := 1 - T(T(eta*eta)*(1-T(cosine*cosine))); !(k < 0) {
			return combination(a, eta, b, T(eta*cosine)+sqrt(k))
		}
	}
	return v
}

func matrixOp[T real](op ir.Op, out []uint64, args []ir.Constant) {
	a, b := args[0], args[len(args)-1]
	switch op {
	case ir.OpMatMul:
		multiply[T](out, a.Bits, b.Bits, a.Type.Len)
	case ir.OpFixedTransform:
		multiply[T](out, b.Bits, a.Bits, 4)
	case ir.OpOuterProduct:
		multiply[T](out, a.Bits, b.Bits, 1)
	case ir.OpTranspose:
		columns, rows := a.Type.Len, a.Type.Rows()
		for i, bits := range a.Bits {
			out[i%rows*columns+i/rows] = bits
		}
	case ir.OpDeterminant:
		out[0] = word(squareOf[T](a).determinant())
	case ir.OpInverse:
		m := squareOf[T](a)
		determinant := m.determinant()
		for i := range out {
			out[i] = word(m.cofactor(i%m.size, i/m.size) / determinant)
		}
	}
}

// multiply takes a to have as many columns as b has rows: inner.
func multiply[T real](out, a, b []uint64, inner int) {
	rows := len(a) / inner
	for i := range out {
		row, column := a[i%rows:], b[i/rows*inner:]
		sum := T(value[T](row[0]) * value[T](column[0]))
		for k := 1; k < inner; k++ {
			sum += T(value[T](row[k*rows]) * value[T](column[k]))
		}
		out[i] = word(sum)
	}
}

type square[T real] struct {
	size    int
	columns [4]vector[T]
}

func squareOf[T real](c ir.Constant) square[T] {
	m := square[T]{size: c.Type.Len}
	for i := range m.size {
		m.columns[i] = vectorOf[T](c.Bits[i*m.size:][:m.size])
	}
	return m
}

// determinant expands along the first column.
func (m square[T]) determinant() T {
	if m.size == 1 {
		return m.columns[0][0]
	}
	var cofactors vector[T]
	for row := range m.size {
		cofactors[row] = m.cofactor(0, row)
	}
	return dot(m.columns[0], cofactors, m.size)
}

func (m square[T]) cofactor(column, row int) T {
	m.size--
	copy(m.columns[column:], m.columns[column+1:])
	for i := range m.size {
		copy(m.columns[i][row:], m.columns[i][row+1:])
	}
	if (column+row)%2 == 1 {
		return -m.determinant()
	}
	return m.determinant()
}
