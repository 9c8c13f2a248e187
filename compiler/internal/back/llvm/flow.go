package llvm

import (
	"strings"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// From regions to basic blocks. Each construct declares its merge, so that a reader can nest them again.

// newBlock returns a block that starts with some phis, which get their values as edges are made.
func (f *function) newBlock(label string, phis []*ir.Value) *block {
	b := &block{phis: phis}
	b.LocalName = f.localName(label)
	for _, phi := range phis {
		b.Insts = append(b.Insts, &lir.InstPhi{Typ: f.typeOf(phi.Type)})
	}
	return b
}

// start makes b the next block. LLVM has no phi without an edge, so in a dead block each is undef.
func (f *function) start(b *block) {
	f.blocks, f.current = append(f.blocks, b), b
	phis := b.Insts
	b.Insts = nil
	for i, phi := range b.phis {
		if instruction := phis[i].(*lir.InstPhi); b.reached {
			f.origin = phi
			f.finish(phi, instruction)
		} else {
			f.values[phi.ID] = constant.NewUndef(instruction.Typ)
		}
	}
}

// edge gives a block's phis their values from the current block.
func (f *function) edge(to *block, args []*ir.Value) *lir.Block {
	to.reached = true
	for i, arg := range args {
		phi := to.Insts[i].(*lir.InstPhi)
		phi.Incs = append(phi.Incs, lir.NewIncoming(f.operand(arg), &f.current.Block))
	}
	return &to.Block
}

func (f *function) end(terminator lir.Terminator, origins ...*ir.Value) {
	f.current.Term, f.current.exits = terminator, origins
}

func (f *function) region(r *ir.Region) {
	for _, v := range r.Values {
		f.origin = v
		switch {
		case v.Op.Is(ir.OwnsRegions):
			f.control(v)
		case v.Op.Is(ir.Branches):
			f.end(lir.NewBr(f.edge(f.destination(v), v.Args)), v)
		case v.Op.Is(ir.Terminates):
			f.leave(v)
		case v.Op != ir.OpVar:
			f.instruction(v)
		}
	}
}

// destination returns the block that a branch goes to. A control instruction's targets are one for
// each of its regions, and then its merge block.
func (f *function) destination(branch *ir.Value) *block {
	targets := f.targets[branch.Target().ID]
	switch branch.Op {
	case ir.OpContinue:
		return targets[ir.Continuing]
	case ir.OpNext:
		return targets[ir.Body]
	case ir.OpFallthrough:
		return targets[branch.Imm]
	}
	return targets[len(targets)-1]
}

func (f *function) leave(v *ir.Value) {
	if v.Op == ir.OpDiscard {
		f.instruction(v)
	}
	switch {
	case v.Op == ir.OpUnreachable || v.Op == ir.OpDiscard && f.exit == nil:
		f.end(lir.NewUnreachable(), v)
	case v.Op == ir.OpDiscard:
		f.end(lir.NewBr(&f.exit.Block), v)
	case f.epilogue != nil:
		f.end(lir.NewBr(&f.epilogue.Block), v)
	case len(v.Args) == 0:
		f.end(lir.NewRet(nil), v)
	default:
		f.end(lir.NewRet(f.operand(v.Args[0])), v)
	}
}

func (f *function) control(v *ir.Value) {
	switch v.Op {
	case ir.OpIf:
		f.conditional(v)
	case ir.OpSwitch:
		f.selection(v)
	case ir.OpLoop:
		targets := f.newTargets(v, "loop-merge", "loop-header", "loop-continue")
		enter := lir.NewBr(f.edge(targets[ir.Body], v.Args))
		enter.Metadata = declare(v, gla.LoopTag, targets[2], targets[ir.Continuing])
		f.end(enter, v)
	case ir.OpBlock:
		targets := f.newTargets(v, "block-merge", "block")
		enter := lir.NewBr(&targets[ir.Body].Block)
		enter.Metadata = declare(v, gla.MergeTag, targets[1])
		f.end(enter, v)
	}
	regions := v.Control().Regions
	for i, target := range f.targets[v.ID] {
		if target == nil {
			continue
		}
		f.start(target)
		if i < len(regions) {
			f.region(regions[i])
		}
	}
}

// newTargets makes a control instruction's blocks. A region whose label is empty gets none.
func (f *function) newTargets(v *ir.Value, merge string, labels ...string) []*block {
	control := v.Control()
	targets := make([]*block, len(control.Regions)+1)
	for i, region := range control.Regions {
		if label := labels[min(i, len(labels)-1)]; label != "" {
			targets[i] = f.newBlock(label, region.Params)
		}
	}
	targets[len(control.Regions)] = f.newBlock(merge, control.Results)
	f.targets[v.ID] = targets
	return targets
}

// declare returns the attachments of a branch that starts a control instruction.
func declare(v *ir.Value, tag string, targets ...*block) lir.Metadata {
	labels := inline()
	for _, target := range targets {
		labels.Fields = append(labels.Fields, text(target.LocalName))
	}
	attachments := lir.Metadata{{Name: tag, Node: labels}}
	if hints := v.Flags & (ir.HintUnroll | ir.HintKeep); hints != 0 {
		attachments = append(attachments, &metadata.Attachment{Name: gla.FlagsTag, Node: inline(flagNames(hints)...)})
	}
	return attachments
}

// conditional gives no block to an arm that only branches. Where one such arm leaves and the other goes on,
// as in a loop's test, the ways never meet, and so no merge is declared.
func (f *function) conditional(v *ir.Value) {
	labels, merge := [2]string{"then", "else"}, "ifmerge"
	var bare [2]*ir.Value
	for i, region := range v.Control().Regions {
		if only := region.Values[0]; only.Op.Is(ir.Branches) {
			bare[i], labels[i] = only, ""
		}
	}
	bothBare := bare[ir.Then] != nil && bare[ir.Else] != nil
	if bothBare && bare[ir.Then].Op == bare[ir.Else].Op && bare[ir.Then].Target() == bare[ir.Else].Target() {
		bare[ir.Then], labels[ir.Then], bothBare = nil, "then", false
	}
	isTest := bothBare && (bare[ir.Then].Target() == v || bare[ir.Else].Target() == v) && len(v.Control().Results) == 0
	if isTest && f.current.isLoopHeader() {
		merge = "loop-body"
	}
	targets := f.newTargets(v, merge, labels[:]...)
	var ways [2]*lir.Block
	for i, branch := range bare {
		if branch == nil {
			ways[i] = &targets[i].Block
		} else {
			ways[i] = f.edge(f.destination(branch), branch.Args)
		}
	}
	branch := lir.NewCondBr(f.operand(v.Args[0]), ways[ir.Then], ways[ir.Else])
	branch.Metadata = declare(v, gla.MergeTag, targets[2])
	if isTest {
		branch.Metadata = branch.Metadata[1:]
	}
	f.end(branch, v, bare[ir.Then], bare[ir.Else])
}

func (b *block) isLoopHeader() bool { return strings.HasPrefix(b.LocalName, "loop-header") }

func (f *function) selection(v *ir.Value) {
	control, selector := v.Control(), v.Args[0]
	targets := f.newTargets(v, "switch-merge", "switch-segment")
	branch := &lir.TermSwitch{X: f.operand(selector), Metadata: declare(v, gla.MergeTag, targets[len(targets)-1])}
	args := v.Args[1:]
	for i, labels := range control.Cases {
		// Each label is an edge of its own, which a phi must list.
		firsts := args[:len(control.Regions[i].Params)]
		args = args[len(firsts):]
		if labels.Default {
			branch.TargetDefault = f.edge(targets[i], firsts)
		}
		for _, word := range labels.Values {
			label := f.constant(ir.Fill(types.ScalarOf(selector.Type.Kind), word))
			branch.Cases = append(branch.Cases, lir.NewCase(label, f.edge(targets[i], firsts)))
		}
	}
	f.end(branch, v)
}
