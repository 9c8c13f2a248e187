package gla

import (
	"math"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/types"
)

func within(n, low, high int) bool { return low <= n && n <= high }

// property is one number of a T, as the text has it.
type property[T any] struct {
	key string
	get func(*T) int
	// set reports whether the number is in range.
	set func(*T, int) bool
	// words spells a number.
	words func(int) string
}

func optional[T any](key string, field func(*T) *types.Optional) property[T] {
	return property[T]{key: key, get: func(t *T) int { return field(t).Value() },
		set: func(t *T, n int) bool { *field(t) = types.Some(n); return within(n, -1, math.MaxInt32) }}
}

func enumerated[T any, E interface {
	~uint8
	String() string
}](key string, last E, field func(*T) *E) property[T] {
	return property[T]{key, func(t *T) int { return int(*field(t)) },
		func(t *T, n int) bool { *field(t) = E(n); return within(n, 0, int(last)) },
		func(n int) string { return E(n).String() }}
}

// spell returns the key with a number, in words where it has some.
func (p *property[T]) spell(n int) string {
	if p.words != nil && p.set(new(T), n) {
		return p.key + ": " + p.words(n)
	} else if n < 0 {
		return p.key + ": none"
	}
	return p.key + ": " + strconv.Itoa(n)
}
