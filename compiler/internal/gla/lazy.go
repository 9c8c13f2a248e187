package gla

import "sync"

// lazy is a table that is made on first use. Unlike sync.OnceValue it costs nothing at start-up, and
// lets the linker drop a table that a program never asks for.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(build func() T) T {
	l.once.Do(func() { l.value = build() })
	return l.value
}
