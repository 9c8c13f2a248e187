package spirv

import (
	"slices"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
)

// link drops what is unused, puts the sections in order and numbers the ids densely.
func (e *emitter) link(sources *diag.Sources) *Binary {
	e.markLive()
	e.decorateResults()
	if sources != nil {
		e.addLines(sources)
	}
	var memoryModel section
	e.add(&memoryModel, spv.OpMemoryModel, 0, false, spv.AddressingModelLogical, spv.MemoryModelGLSL450)
	nodes := slices.Concat(e.requirements(), e.imports, memoryModel, e.modes, e.sources, e.annotationsInUse(e.names),
		e.annotationsInUse(e.decorations), e.globals, e.code)
	return e.assemble(slices.DeleteFunc(nodes, func(n *node) bool { return n.traits&(removable|live) == removable }))
}

func (e *emitter) markLive() {
	work := slices.DeleteFunc(slices.Concat(e.modes, e.globals, e.code), func(n *node) bool { return n.is(removable) })
	for _, n := range work {
		n.traits |= live
	}
	use := func(id *uint32) {
		if n := e.definitions[*id]; n != nil && !n.is(live) {
			n.traits |= live
			work = append(work, n)
		}
	}
	for len(work) > 0 {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		use(&n.Type)
		n.EachID(use)
	}
}

// decorateResults turns traits into decorations, and declares the wide types that are left.
func (e *emitter) decorateResults() {
	for _, n := range e.definitions {
		if n == nil || !n.is(live) {
			continue
		}
		if n.is(relaxed) {
			e.decorate(target{id: n.Result}, spv.DecorationRelaxedPrecision)
		}
		if n.is(exact) {
			e.decorate(target{id: n.Result}, spv.DecorationNoContraction)
		}
		if n.Op == spv.OpTypeInt && n.Operands[0] == 64 {
			e.require(spv.CapabilityInt64)
		} else if n.Op == spv.OpTypeFloat && n.Operands[0] == 64 {
			e.require(spv.CapabilityFloat64)
		}
	}
}

func (e *emitter) requirements() (list section) {
	var extensions []string
	for _, capability := range e.capabilities {
		e.add(&list, spv.OpCapability, 0, false, capability)
		if name, needed := spv.Extensions.Value(capability); needed && !slices.Contains(extensions, name) {
			extensions = append(extensions, name)
		}
	}
	for _, name := range extensions {
		e.add(&list, spv.OpExtension, 0, false, spv.AppendString(nil, name)...)
	}
	return list
}

// annotationsInUse keeps the names or decorations of live ids, and gives each the origin of its id.
func (e *emitter) annotationsInUse(annotations section) section {
	return slices.DeleteFunc(annotations, func(n *node) bool {
		subject := e.operand(n, 0)
		n.origin = subject.origin
		return !subject.is(live)
	})
}

// addLines puts an OpLine before each instruction that starts a block or comes from another place than the last.
func (e *emitter) addLines(sources *diag.Sources) {
	var code, texts section
	var last diag.Pos
	files := map[*diag.File]uint32{}
	previous := spv.OpNop
	for _, n := range e.code {
		if !n.is(live) {
			continue
		}
		switch {
		case n.Op == spv.OpLabel:
			last = 0
		case n.Op == spv.OpFunctionParameter || n.Op == spv.OpFunctionEnd || n.Op == spv.OpVariable || n.Op == spv.OpPhi:
		case previous == spv.OpSelectionMerge || previous == spv.OpLoopMerge:
		case n.Span.IsValid() && n.Span.Start != last:
			at := sources.Position(n.Span.Start)
			if files[at.File] == 0 {
				files[at.File] = e.add(&texts, spv.OpString, 0, true, spv.AppendString(nil, at.File.Name)...).Result
			}
			e.add(&code, spv.OpLine, 0, false, files[at.File], uint32(at.Line), uint32(at.Column)).origin = n.origin
			last = n.Span.Start
		}
		code, previous = append(code, n), n.Op
	}
	e.code, e.sources = code, append(texts, e.sources...)
}

func (e *emitter) assemble(nodes section) *Binary {
	b := &Binary{module: spv.Module{Version: spv.Version10, Bound: 1, Instructions: make([]spv.Instruction, len(nodes))}, hints: map[uint32]string{}}
	dense := make([]uint32, len(e.definitions))
	for _, n := range nodes {
		if n.Result != 0 {
			dense[n.Result] = b.module.Bound
			b.module.Bound++
		}
	}
	for i, n := range nodes {
		e.origin = n.origin
		if len(n.Operands) > spv.MaxOperands {
			e.refuse("this is too large for SPIR-V, whose instructions hold at most " + strconv.Itoa(spv.MaxOperands) + " operands")
		} else if dense[n.Result] >= spv.MaxBound {
			e.refuse("the shader is too large for SPIR-V, which has at most " + strconv.Itoa(spv.MaxBound) + " ids")
		}
		n.Type, n.Result = dense[n.Type], dense[n.Result]
		n.EachID(func(id *uint32) { *id = dense[*id] })
		b.module.Instructions[i] = n.Instruction
		if n.Span.IsValid() {
			b.marks = append(b.marks, ir.Mark{Line: int32(spv.FirstLine + i), Location: n.Location, Value: n.value})
		}
		if n.value != nil && n.value.Name != "" && n.t == n.value.Type {
			b.hints[n.Result] = n.value.Name
		}
	}
	b.Words = b.module.Words()
	return b
}
