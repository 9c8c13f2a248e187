package builtins

import "github.com/selenite/selenite/compiler/internal/types"

// Candidate is a function that a call may mean.
type Candidate interface{ Parameters() []Param }

// Ranking is a language's implicit conversions and their order. It is never asked about identical types.
type Ranking interface {
	Converts(from, to *types.Type) bool
	// Better reports whether converting from to a is strictly better than converting it to b.
	Better(from, a, b *types.Type) bool
}

// Outcome is how a resolution ended.
type Outcome uint8

// The outcomes.
const (
	Found Outcome = iota
	NoMatch
	Ambiguous
)

// Resolve chooses the candidate that is no worse than any other for every argument, and better for
// some. When the call is ambiguous, it returns one of those that fit.
func Resolve[C Candidate](candidates []C, args []*types.Type, ranking Ranking) (best C, outcome Outcome) {
	for _, c := range candidates {
		if isExact(c.Parameters(), args) {
			return c, Found
		}
	}
	var viable []C
	chosen := 0
	for _, c := range candidates {
		if accepts(c.Parameters(), args, ranking) {
			if viable = append(viable, c); beats(c.Parameters(), viable[chosen].Parameters(), args, ranking) {
				chosen = len(viable) - 1
			}
		}
	}
	if viable == nil {
		return best, NoMatch
	}
	for i, c := range viable {
		if i != chosen && !beats(viable[chosen].Parameters(), c.Parameters(), args, ranking) {
			return viable[chosen], Ambiguous
		}
	}
	return viable[chosen], Found
}

func isExact(params []Param, args []*types.Type) bool {
	if len(params) != len(args) {
		return false
	}
	for i, arg := range args {
		if params[i].Type != arg {
			return false
		}
	}
	return true
}

func accepts(params []Param, args []*types.Type, ranking Ranking) bool {
	if len(args) > len(params) || len(args) < len(params) && params[len(args)].Marks&Optional == 0 {
		return false
	}
	for i, arg := range args {
		switch param := params[i]; {
		case param.Type == arg:
		case param.Marks&(Memory|Interpolant) != 0,
			param.Marks&Out == 0 && !ranking.Converts(arg, param.Type),
			param.Marks&(Out|InOut) != 0 && !ranking.Converts(param.Type, arg):
			return false
		}
	}
	return true
}

func beats(a, b []Param, args []*types.Type, ranking Ranking) (wins bool) {
	better := func(arg, x, y *types.Type) bool { return x != y && y != arg && (x == arg || ranking.Better(arg, x, y)) }
	for i, arg := range args {
		if better(arg, b[i].Type, a[i].Type) {
			return false
		}
		wins = wins || better(arg, a[i].Type, b[i].Type)
	}
	return wins
}

// Converts reports whether GLSL converts a value implicitly, or need not.
func (t *Target) Converts(from, to *types.Type) bool {
	if from == to {
		return true
	}
	if !t.Version.AtLeast(120, 0) || !from.IsNumeric() || !to.IsNumeric() || from.WithScalar(to.Scalar) != to {
		return false
	}
	switch source := from.Scalar; to.Scalar {
	case types.Uint:
		return source == types.Int && (t.Version.Number >= 400 || t.Has(ARB_gpu_shader5, MESA_shader_integer_functions))
	case types.Float:
		return source == types.Int || source == types.Uint
	case types.Int64:
		return source == types.Int
	case types.Uint64:
		return source.IsInteger()
	case types.Double:
		return source != types.Bool
	}
	return false
}

// Better ranks GLSL's conversions. Besides an exact match, only float over double is preferred.
func (t *Target) Better(_, a, b *types.Type) bool {
	return a.Scalar == types.Float && b.Scalar == types.Double
}
