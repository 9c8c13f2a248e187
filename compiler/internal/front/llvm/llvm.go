// Package llvm reads Top or Bottom IR back from LLVM text in the dialect of package gla.
//
// The text may have been edited by hand. So an instruction needs none of the dialect's metadata,
// numbered values need not be in sequence, intrinsics need no declaration or suffix, and integers
// change their sign wherever they have to.
package llvm

import (
	"errors"
	"fmt"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
	ltypes "github.com/llir/llvm/ir/types"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Read returns the verified module that a file holds, or nil after reporting the first error. Its
// level is the one that the text names, or ir.Between where an edit has broken that level's rules.
func Read(file *diag.File, diags *diag.List) (m *ir.Module) {
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case refusal:
			diags.Errorf(stop.span, "%s", stop.message)
			m = nil
		default:
			panic(stop)
		}
	}()
	r := newReader()
	r.text, r.outline = parse(file)
	r.at = file.LineSpan(1)
	r.readShader()
	r.readGlobals()
	r.readFuncs()
	if ir.Verify(r.module) != nil {
		r.module.Level = ir.Between
		r.check(ir.Verify(r.module))
	}
	return r.module
}

type reader struct {
	text    *lir.Module
	outline *outline
	module  *ir.Module
	// at is what an error blames.
	at diag.Span
	// depth counts the types and nodes that are being read inside one another.
	depth int
	// unfolded counts the scalars of the constants and variables so far, since a few words can stand for millions.
	unfolded int

	globals     map[*lir.Global]*ir.Global
	funcs       map[*lir.Func]*ir.Func
	structs     map[*ltypes.StructType]*structInfo
	specs       map[*metadata.Tuple]*ir.Spec
	specGlobals map[*lir.Global]*ir.Spec
	// nested counts the members of each struct at every depth, without repeating an array's.
	nested   map[*types.Type]int
	builtins map[string]*types.Type
}

func newReader() *reader {
	return &reader{
		module:      &ir.Module{},
		globals:     map[*lir.Global]*ir.Global{},
		funcs:       map[*lir.Func]*ir.Func{},
		structs:     map[*ltypes.StructType]*structInfo{},
		specs:       map[*metadata.Tuple]*ir.Spec{},
		specGlobals: map[*lir.Global]*ir.Spec{},
		nested:      map[*types.Type]int{},
		builtins:    map[string]*types.Type{},
	}
}

// refusal unwinds the reader to Read.
type refusal struct {
	span    diag.Span
	message string
}

func refuse(span diag.Span, format string, args ...any) {
	panic(refusal{span, fmt.Sprintf(format, args...)})
}

func (r *reader) require(ok bool, format string, args ...any) {
	if !ok {
		refuse(r.at, format, args...)
	}
}

func (r *reader) check(err error) {
	if violation, ok := errors.AsType[*ir.Violation](err); ok && violation.Span.IsValid() {
		r.at = violation.Span
	}
	r.require(err == nil, "%v", err)
}

// nest guards a recursion that the text could make endless. The caller defers the result.
func (r *reader) nest() func() {
	r.depth++
	r.require(r.depth <= diag.MaxNesting, "types or metadata are nested more than %d deep, or contain themselves", diag.MaxNesting)
	return func() { r.depth-- }
}

// memberCost is what laying out one member of a variable counts as, in scalars.
const memberCost = 16

func (r *reader) unfold(parts int) {
	r.unfolded += parts
	r.require(r.unfolded <= diag.MaxTotalScalars, "the constants and variables unfold to more than %d parts", diag.MaxTotalScalars)
}

func (r *reader) requireValueType(t *types.Type) {
	r.require(t.Kind != types.Void && t.Kind != types.Pointer, "a value cannot have the type %s", t)
	r.require(t.Scalars() <= diag.MaxScalars, "%s has more than %d scalars", t, diag.MaxScalars)
}
