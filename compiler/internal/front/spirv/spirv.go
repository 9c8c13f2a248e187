// Package spirv reads a SPIR-V binary, of version 1.0 to 1.6, as Top IR.
//
// A span is the bytes of one instruction in the binary. Reading stops at the first fault, since
// nothing in a binary says how to go on.
package spirv

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Options choose what is read.
type Options struct {
	// Entry names the entry point. "main" and "" also stand for the only one of a module.
	Entry string
	// Env is inferred from the module if it is AnyEnv.
	Env types.Env
}

// Read returns one entry point as verified Top IR, or nil after reporting an error.
func Read(file *diag.File, o Options, diags *diag.List) (m *ir.Module) {
	decoded, fault := spv.Decode(file.Text)
	if fault != nil {
		report(file, fault, diags)
		return nil
	}
	r := &reader{
		file: file, diags: diags, m: &ir.Module{Language: "SPIR-V", Version: types.Desktop450},
		ids: map[uint32]*entity{}, structs: map[string]*types.Type{}, builtins: map[builtinKey]*ir.Global{},
		specByID: map[types.Optional]*ir.Spec{},
	}
	defer func() {
		if stop := recover(); stop != nil && stop != (abandoned{}) {
			panic(stop)
		}
	}()
	r.survey(decoded)
	r.chooseEntry(o.Entry)
	r.m.Env = cmp.Or(o.Env, r.inferEnv())
	r.readDeclarations()
	r.readModes()
	r.readFunctions()
	r.keepEntryGlobals()
	r.raiseVersion()
	r.check(ir.Verify(r.m))
	return r.m
}

// Listing disassembles a binary, as far as it is sound. Its marks hold the spans that Read gives.
func Listing(file *diag.File, diags *diag.List) (listing ir.Listing) {
	decoded, fault := spv.Decode(file.Text)
	if fault != nil {
		report(file, fault, diags)
	}
	if decoded == nil {
		return listing
	}
	for i, in := range locate(decoded) {
		listing.Marks = append(listing.Marks, ir.Mark{Line: int32(spv.FirstLine + i), Location: ir.Location{Span: in.span(file)}})
	}
	listing.Text = spv.Disassemble(decoded, nil)
	return listing
}

func report(file *diag.File, fault *spv.Error, diags *diag.List) {
	diags.Errorf(file.Span(min(4*fault.Word, len(file.Text)), min(4*fault.Word+4, len(file.Text))), "%v", fault)
}

// instruction is an instruction and its place.
type instruction struct {
	spv.Instruction
	word int
	// line is the OpLine in force, or nil.
	line *instruction
}

func (in *instruction) span(file *diag.File) diag.Span {
	return file.Span(4*in.word, 4*(in.word+in.Size()))
}

func locate(decoded *spv.Module) []instruction {
	all, word := make([]instruction, len(decoded.Instructions)), spv.HeaderWords
	var line *instruction
	for i, in := range decoded.Instructions {
		all[i] = instruction{in, word, line}
		word += in.Size()
		if in.Op == spv.OpLine {
			line = &all[i]
		} else if in.Op == spv.OpNoLine || in.Op == spv.OpLabel {
			line = nil
		}
	}
	return all
}

// partCost is what making one instruction or member counts as, in scalars.
const partCost = 16

type reader struct {
	file  *diag.File
	diags *diag.List
	m     *ir.Module
	// in is the instruction being read, which is blamed for a fault.
	in *instruction
	// unfolded counts the scalars of the constants, variables and copies so far, since a few words can stand for millions.
	unfolded int
	// fromGLSL says that the module names GLSL as its source.
	fromGLSL bool

	ids map[uint32]*entity
	// declarations are the instructions before the first function.
	declarations []instruction
	entries      []*instruction
	entry        *instruction

	structs  map[string]*types.Type
	builtins map[builtinKey]*ir.Global
	specByID map[types.Optional]*ir.Spec
	// initialised are the variables whose first value the entry point must store.
	initialised []*instruction

	frame
}

// abandoned is the panic that ends reading after an error.
type abandoned struct{}

func (r *reader) fail(format string, args ...any) {
	d := r.diags.Errorf(r.in.span(r.file), "%v", &spv.Error{Word: r.in.word, Cause: fmt.Sprintf(format, args...)})
	if line := r.in.line; line != nil {
		if source := r.id(line.Operands[0]).definition; source != nil && source.Op == spv.OpString {
			name, _ := spv.String(source.Operands)
			d.Note("this was compiled from line %d of %s", line.Operands[1], name)
		}
	}
	panic(abandoned{})
}

func (r *reader) require(ok bool, problem string) {
	if !ok {
		r.fail("%s %s", r.in.Op, problem)
	}
}

// check reports a broken rule of the IR, at the instruction that broke it.
func (r *reader) check(err error) {
	if violation, found := errors.AsType[*ir.Violation](err); found {
		span := cmp.Or(violation.Span, r.entry.span(r.file))
		r.diags.Errorf(span, "%v", &spv.Error{Word: r.file.Offset(span.Start) / 4, Cause: violation.Message})
		panic(abandoned{})
	}
}

func (r *reader) unfold(parts int) {
	if r.unfolded += parts; r.unfolded > diag.MaxTotalScalars {
		r.fail("the module's constants, variables and copies unfold to more than %d parts", diag.MaxTotalScalars)
	}
}
