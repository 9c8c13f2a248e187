// Package arena allocates many small values of one type at a time. In wasm an allocation costs as
// much as checking a whole expression. A chunk lives as long as any value in it.
package arena

const chunkLength = 32

// Of hands out values and lists. The zero value is ready.
type Of[T any] struct{ free []T }

// New returns the address of a copy of value.
func (a *Of[T]) New(value T) *T {
	if len(a.free) == 0 {
		a.free = make([]T, chunkLength)
	}
	slot := &a.free[0]
	*slot, a.free = value, a.free[1:]
	return slot
}

// List returns n zero values, with no room to grow into others.
func (a *Of[T]) List(n int) []T {
	if n > len(a.free) {
		a.free = make([]T, max(n, 2*chunkLength))
	}
	list := a.free[:n:n]
	a.free = a.free[n:]
	return list
}

// Copy returns a list of the items, or nil for none.
func (a *Of[T]) Copy(items []T) []T {
	if len(items) == 0 {
		return nil
	}
	list := a.List(len(items))
	copy(list, items)
	return list
}
