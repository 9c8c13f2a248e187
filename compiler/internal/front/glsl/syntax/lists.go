package syntax

import "github.com/selenite/selenite/compiler/internal/arena"

// lists builds lists that may lie inside one another, and allocates each once its length is known.
type lists[T any] struct {
	finished arena.Of[T]
	// open holds the items of the lists being parsed, innermost last.
	open []T
}

// begin starts a list, to which push adds until end is given the mark returned here.
func (l *lists[T]) begin() int { return len(l.open) }

func (l *lists[T]) push(item T) { l.open = append(l.open, item) }

func (l *lists[T]) end(mark int) []T {
	list := l.finished.Copy(l.open[mark:])
	l.open = l.open[:mark]
	return list
}
