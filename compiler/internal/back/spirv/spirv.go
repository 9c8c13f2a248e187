// Package spirv writes Bottom IR as SPIR-V 1.0, for OpenGL or Vulkan.
//
// Selection is eager and forgetful. Each IR instruction is emitted at once, in the best form that the
// definitions of its operands allow, and link then drops whatever that left unused.
package spirv

import (
	"encoding/binary"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Options adjust the output.
type Options struct {
	// Lines, if set, are the files that OpLine instructions point into.
	Lines *diag.Sources
}

// Binary is a SPIR-V module.
type Binary struct {
	Words []uint32

	module spv.Module
	marks  []ir.Mark
	// hints are the author's names for values, which only the listing shows.
	hints map[uint32]string
}

// Bytes returns the module as a little-endian file.
func (b *Binary) Bytes() []byte {
	data := make([]byte, 0, 4*len(b.Words))
	for _, word := range b.Words {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}

// Listing disassembles the module.
func (b *Binary) Listing() ir.Listing {
	return ir.Listing{Text: spv.Disassemble(&b.module, b.hints), Marks: b.marks}
}

// Emit writes a module, which it does not change. It returns nil after reporting what SPIR-V cannot express.
func Emit(m *ir.Module, o Options, diags *diag.List) *Binary {
	e := &emitter{
		assembler: newAssembler(), m: m, diags: diags, reported: map[string]bool{},
		typeIDs: map[typeKey]uint32{}, contents: map[*types.Type]contents{}, specs: map[*ir.Spec]*node{},
		variables: map[*ir.Global]*variable{}, functions: map[*ir.Func]*node{},
	}
	e.require(spv.CapabilityShader)
	e.glslSet = e.add(&e.imports, spv.OpExtInstImport, 0, true, spv.AppendString(nil, spv.GLSLSet)...).Result
	e.declareSpecs()
	e.declareGlobals()
	for _, f := range m.Funcs {
		e.function(f)
	}
	e.entryPoint()
	e.source()
	result := e.link(o.Lines)
	if len(e.reported) > 0 {
		return nil
	}
	return result
}

type emitter struct {
	assembler
	m        *ir.Module
	diags    *diag.List
	reported map[string]bool
	glslSet  uint32

	typeIDs   map[typeKey]uint32
	contents  map[*types.Type]contents
	specs     map[*ir.Spec]*node
	variables map[*ir.Global]*variable
	functions map[*ir.Func]*node
	// stageVariables are the inputs and outputs, which the entry point lists.
	stageVariables []uint32
	workgroupSize  *node

	frame
}

// refuse reports, once, something at the current origin that SPIR-V cannot express.
func (e *emitter) refuse(message string) {
	if !e.reported[message] {
		e.reported[message] = true
		e.diags.Errorf(e.origin.Span, "%s", message)
	}
}

func (e *emitter) forVulkan() bool { return e.m.Env == types.Vulkan }

// declaring makes a declaration the origin of what follows, until the returned function is called.
func (e *emitter) declaring(span diag.Span) (done func()) {
	outer := e.origin
	e.origin = origin{Location: ir.Location{Span: span}}
	return func() { e.origin = outer }
}
