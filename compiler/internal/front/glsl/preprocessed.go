package glsl

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
)

// Preprocess returns the tokens that Check parses, for a caller that knows the environment.
func Preprocess(options Options, errors *diag.List) *pp.Result {
	return preprocessIn(options, options.Env, errors)
}
