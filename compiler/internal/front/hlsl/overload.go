package hlsl

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file chooses among the functions of one name.

func sameShape(from, to *Type) bool { return converts(from, to) && from.count() == to.count() }

func identical(from, to *Type) bool { return from.sameAs(to) && from.name == to.name }

// fits reports whether the arguments reach the parameters by a kind of conversion.
func (f *function) fits(args []operand, allowed func(from, to *Type) bool) bool {
	if len(args) > len(f.params) || len(args) < len(f.params) && f.params[len(args)].defaultValue.t == nil {
		return false
	}
	for i, arg := range args {
		p := &f.params[i]
		if p.passing() != tree.Out && !allowed(arg.t, p.t) || p.is(out) && !allowed(p.t, arg.t) {
			return false
		}
	}
	return true
}

func (b *builder) resolve(name token, overloads []*function, args []operand) *function {
	b.spend(len(overloads)*(1+len(args)), name.Span)
	var viable []*function
	for _, f := range overloads {
		if len(args) == len(f.params) && f.fits(args, identical) {
			return f
		}
		if f.fits(args, converts) {
			viable = append(viable, f)
		}
	}
	given := make([]*types.Type, len(args))
	for i, arg := range args {
		given[i] = arg.t.ir
	}
	f, outcome := builtins.Resolve(viable, given, ranking{})
	if outcome == builtins.Found {
		return f
	}
	format := "no overload of '%s' takes (%s)"
	if outcome == builtins.Ambiguous {
		format, overloads = "the call of '%s' with (%s) is ambiguous", viable
	}
	d := b.errors.Errorf(name.Span, format, name.Text, typeList(len(args), func(i int) *Type { return args[i].t }))
	const maxShown = 5
	for _, f := range overloads[:min(len(overloads), maxShown)] {
		d.Note("there is %s(%s)", name.Text, typeList(len(f.params), func(i int) *Type { return f.params[i].t }))
	}
	panic(abandoned{})
}

func typeList(count int, at func(i int) *Type) string {
	names := make([]string, count)
	for i := range names {
		names[i] = at(i).String()
	}
	return strings.Join(names, ", ")
}

// ranking orders HLSL's conversions: the same shape before a splat before a truncation, and then the nearest kind.
type ranking struct{}

// Converts is always true, since the candidates were filtered by their HLSL types.
func (ranking) Converts(_, _ *types.Type) bool { return true }

func (ranking) Better(from, a, b *types.Type) bool {
	return conversionCost(from, a) < conversionCost(from, b)
}

// kindPlaces sets the kinds on a line, with those of one family close together.
var kindPlaces = [...]int{types.Bool: 1, types.Int: 10, types.Uint: 11, types.Int64: 20, types.Uint64: 21, types.Float: 100, types.Double: 110}

func conversionCost(from, to *types.Type) int {
	const splat, truncation = 1000, 2000
	distance := kindPlaces[from.Scalar] - kindPlaces[to.Scalar]
	cost := max(distance, -distance)
	switch lost := from.Scalars() - to.Scalars(); {
	case lost > 0:
		return cost + truncation*lost
	case lost < 0:
		return cost + splat
	}
	return cost
}
