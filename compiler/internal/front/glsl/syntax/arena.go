package syntax

const chunkLength = 64

// arena hands out nodes and lists of one type from chunks, which spares the collector.
type arena[T any] struct {
	free []T
	// open holds the items of the lists being parsed, innermost last.
	open []T
}

func (a *arena[T]) take(n int) []T {
	if n > len(a.free) {
		a.free = make([]T, max(n, chunkLength))
	}
	taken := a.free[:n:n]
	a.free = a.free[n:]
	return taken
}

func (a *arena[T]) new(value T) *T {
	slot := &a.take(1)[0]
	*slot = value
	return slot
}

// begin starts a list, to which push adds until end is given the mark returned here.
func (a *arena[T]) begin() int { return len(a.open) }

func (a *arena[T]) push(item T) { a.open = append(a.open, item) }

func (a *arena[T]) end(mark int) []T {
	if mark == len(a.open) {
		return nil
	}
	list := a.take(len(a.open) - mark)
	copy(list, a.open[mark:])
	a.open = a.open[:mark]
	return list
}
