package lower

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/types"
)

// spent counts the work done, since a short source can ask for a great deal.
type spent struct {
	// instructions are those of the functions before the current one.
	instructions int
	scalars      int
}

// overLimit is the panic that ends lowering, once the error is reported.
type overLimit struct{}

func recoverOverLimit() {
	if cause := recover(); cause != nil && cause != (overLimit{}) {
		panic(cause)
	}
}

// expectInstructions ends lowering unless the limit allows so many more.
func (l *lowering) expectInstructions(count int, span diag.Span) {
	if l.instructions+l.Func.NumValues()+count > diag.MaxInstructions {
		l.diags.Errorf(span, "this shader is too large: it needs more than %d instructions", diag.MaxInstructions)
		panic(overLimit{})
	}
}

// chargeStorage counts the scalars of a variable or a function's result.
func (l *lowering) chargeStorage(t *types.Type, span diag.Span) {
	if l.scalars += t.Scalars(); l.scalars > diag.MaxTotalScalars {
		l.diags.Errorf(span, "this shader's variables are too large: together they may have %d components", diag.MaxTotalScalars)
		panic(overLimit{})
	}
}
