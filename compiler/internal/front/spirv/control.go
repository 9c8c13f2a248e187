package spirv

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/front/structure"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Branches, phis and calls. Blocks stay a graph here; package structure nests them.

func (r *reader) label(id uint32) *structure.Block {
	if r.labels[id] == nil {
		r.fail("%s needs a label of this function, and %%%d is none", r.in.Op, id)
	}
	return r.labels[id]
}

// hints reads a selection or loop control, whose first two bits mean the same.
func hints(control uint32) ir.Flags {
	switch {
	case control&spv.LoopControlUnroll != 0:
		return ir.HintUnroll
	case control&spv.LoopControlDontUnroll != 0:
		return ir.HintKeep
	}
	return 0
}

func (r *reader) controlFlow() {
	block, operands := r.current, r.in.Operands
	switch r.in.Op {
	case spv.OpPhi:
		r.phi()
		return
	case spv.OpSelectionMerge:
		block.Merge, block.Flags = r.label(operands[0]), hints(operands[1])
		return
	case spv.OpLoopMerge:
		block.Loop = &structure.Loop{Merge: r.label(operands[0]), Continue: r.label(operands[1]), Loc: r.b.Loc, Flags: hints(operands[2])}
		return
	case spv.OpBranch:
		block.Targets = []*structure.Block{r.label(operands[0])}
	case spv.OpBranchConditional:
		block.Selector, block.Targets = r.operand(0), []*structure.Block{r.label(operands[1]), r.label(operands[2])}
		r.require(block.Selector.Type == types.BoolType, "needs a bool")
	case spv.OpSwitch:
		r.selection(block)
	case spv.OpKill, spv.OpTerminateInvocation:
		r.requireStage(types.Fragment)
		r.b.End(ir.OpDiscard)
	case spv.OpReturn, spv.OpReturnValue:
		r.b.End(ir.OpReturn, r.valuesOf(operands)...)
	case spv.OpUnreachable:
		r.b.End(ir.OpUnreachable)
	}
	block.Loc, r.current = r.b.Loc, nil
}

func (r *reader) requireStage(stage types.Stage) {
	if r.m.Stage != stage {
		r.fail("%s belongs in a %s shader, not a %s shader", r.in.Op, stage, r.m.Stage)
	}
}

func (r *reader) selection(block *structure.Block) {
	block.Selector, block.Targets = r.operand(0), []*structure.Block{r.label(r.in.Operands[1])}
	kind := block.Selector.Type.Kind
	r.require(kind.IsInteger() && r.in.WideCases == (kind.Bytes() == 8), "needs an integer")
	for words := range slices.Chunk(r.in.Operands[2:], kind.Bytes()/4+1) {
		last := len(words) - 1
		block.Labels, block.Targets = append(block.Labels, spv.Bits(words[:last])), append(block.Targets, r.label(words[last]))
	}
}

func (r *reader) phi() {
	t := r.dataType(r.in.Type).Type
	r.require(len(r.in.Operands)%2 == 0 && len(r.blocks) > 1, "needs a value for each block that leads here")
	phi := r.b.Func.NewValue(ir.OpPhi, t, r.b.Loc)
	phi.Precision = r.b.Precision
	r.phis = append(r.phis, pendingPhi{r.in, r.current, len(r.current.Phis)})
	r.current.Phis = append(r.current.Phis, structure.Phi{Value: phi})
	r.define(phi)
}

func (r *reader) completePhis() {
	for _, pending := range r.phis {
		r.in = pending.in
		phi := &pending.block.Phis[pending.index]
		for pair := range slices.Chunk(r.in.Operands, 2) {
			value := r.value(pair[0])
			r.require(value.Type == phi.Value.Type, "has an operand of another type")
			phi.Incoming = append(phi.Incoming, structure.Incoming{From: r.label(pair[1]), Value: value})
		}
	}
}

func (r *reader) call() *ir.Value {
	callee, ids := r.id(r.in.Operands[0]).function, r.in.Operands[1:]
	r.require(len(ids) == len(callee.Params), "has another number of arguments than its function")
	args := make([]*ir.Value, len(ids))
	for i, param := range callee.Params {
		if param.Type.Kind == types.Pointer {
			args[i] = r.address(ids[i])
		} else {
			args[i] = r.adapt(r.value(ids[i]), param.Type)
		}
	}
	call := r.b.Call(callee, args...)
	if ir.InferType(call) == nil {
		r.illTyped(args...)
	}
	return call
}
