package llvm

import (
	"strings"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/structure"
	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// function reads one function's body.
type function struct {
	*reader
	ir.Builder
	values map[value.Value]*ir.Value
	blocks map[value.Value]*block
	labels map[string]*block
	zeros  map[*types.Type]*ir.Value
	// variables is a block before all others, which holds every variable.
	variables structure.Block
	// current is the instruction that is being read.
	current any
}

type block struct {
	structure.Block
	text *lir.Block
	// lines has a span for each instruction and the terminator.
	lines []diag.Span
	read  bool
}

func (r *reader) readBody(text *lir.Func, outline body) {
	f := &function{reader: r, Builder: ir.Builder{Func: r.funcs[text]}, values: map[value.Value]*ir.Value{},
		blocks: map[value.Value]*block{}, labels: map[string]*block{}, zeros: map[*types.Type]*ir.Value{}}
	for i, param := range text.Params {
		f.values[param] = f.Func.Params[i]
	}
	lines := outline.lines
	for _, b := range text.Blocks {
		f.blocks[b] = &block{text: b, lines: lines[:len(b.Insts)+1]}
		f.labels[b.LocalName], lines = f.blocks[b], lines[len(b.Insts)+1:]
	}
	// A block is read after some whole path to it, and so after every definition that it may use.
	for work := []value.Value{text.Blocks[0]}; len(work) > 0; {
		b := f.blocks[work[len(work)-1]]
		work = work[:len(work)-1]
		if !b.read {
			b.read = true
			work = append(work, f.readBlock(b)...)
		}
	}
	f.variables.Targets, f.variables.Loc = []*structure.Block{&f.blocks[text.Blocks[0]].Block}, f.Func.Loc
	graph := []*structure.Block{&f.variables}
	for _, b := range text.Blocks {
		if b := f.blocks[b]; b.read {
			f.completePhis(b)
			graph = append(graph, &b.Block)
		}
	}
	r.check(structure.Build(r.module, f.Func, graph))
	joinInserts(f.Func)
}

func (f *function) moveTo(b *block, line int, instruction any) {
	f.at, f.current = b.lines[line], instruction
	f.Region, f.Loc = &b.Code, f.module.NewLoc(f.at, 0)
}

// readBlock returns the blocks that b branches to. A discard ends it, whatever follows.
func (f *function) readBlock(b *block) []value.Value {
	for i, instruction := range b.text.Insts {
		f.moveTo(b, i, instruction)
		if phi, ok := instruction.(*lir.InstPhi); ok {
			f.require(i == len(b.Phis), "a phi must come before the other instructions of its block")
			b.Phis = append(b.Phis, f.phi(phi))
		} else {
			f.instruction(instruction)
		}
		if b.Code.IsTerminated() {
			return nil
		}
	}
	f.moveTo(b, len(b.text.Insts), b.text.Term)
	b.Loc = f.Loc
	targets := f.terminator(b)
	for _, target := range targets {
		b.Targets = append(b.Targets, &f.blocks[target].Block)
	}
	f.readHints(b)
	return targets
}

// phi leaves the incoming values to completePhis.
func (f *function) phi(text *lir.InstPhi) structure.Phi {
	t := f.typeOf(text.Typ, f.hint())
	f.requireValueType(t)
	f.values[text] = f.annotate(f.Func.NewValue(ir.OpPhi, t, f.Loc))
	return structure.Phi{Value: f.values[text]}
}

// readHints reads what a branch declares of the construct that it starts.
func (f *function) readHints(b *block) {
	if n, ok := f.attachment(f.current, gla.MergeTag); ok {
		b.Merge = f.labelled(n.text(0))
	}
	b.Flags = f.flags() & (ir.HintUnroll | ir.HintKeep)
	if n, ok := f.attachment(f.current, gla.LoopTag); ok && len(b.Targets) == 1 {
		b.Targets[0].Loop = &structure.Loop{Merge: f.labelled(n.text(0)), Continue: f.labelled(n.text(1)), Loc: f.Loc, Flags: b.Flags}
	}
}

// labelled returns nil for a block that an edit has removed.
func (f *function) labelled(label string) *structure.Block {
	if b := f.labels[label]; b != nil {
		return &b.Block
	}
	return nil
}

func (f *function) terminator(b *block) (targets []value.Value) {
	switch t := b.text.Term.(type) {
	case *lir.TermBr:
		if !f.onlyEndsStage(t.Target) {
			return []value.Value{t.Target}
		}
		f.End(ir.OpReturn)
	case *lir.TermCondBr:
		b.Selector = f.as(t.Cond, types.BoolType)
		return []value.Value{t.TargetTrue, t.TargetFalse}
	case *lir.TermSwitch:
		b.Selector, targets = f.operand(t.X), []value.Value{t.TargetDefault}
		f.require(b.Selector.Type.Kind.IsInteger(), "a switch needs an i32 or an i64")
		for _, c := range t.Cases {
			label := f.constantOf(c.X.(constant.Constant), b.Selector.Type)
			b.Labels, targets = append(b.Labels, label.Bits[0]), append(targets, c.Target)
		}
	case *lir.TermRet:
		if t.X == nil {
			f.End(ir.OpReturn)
		} else {
			f.End(ir.OpReturn, f.as(t.X, f.Func.Result))
		}
	case *lir.TermUnreachable:
		f.End(ir.OpUnreachable)
	default:
		refuse(f.at, "a shader's block ends in br, switch, ret or unreachable")
	}
	return targets
}

// onlyEndsStage reports whether a branch to a block is a return: it is the epilogue or the exit, as printed.
func (f *function) onlyEndsStage(target value.Value) bool {
	b := f.blocks[target].text
	if jump, ok := b.Term.(*lir.TermBr); ok && len(b.Insts) == 0 && authorsLabel(b) == gla.EpilogueLabel {
		b = f.blocks[jump.Target].text
	}
	end, returns := b.Term.(*lir.TermRet)
	return returns && end.X == nil && len(b.Insts) == 0 && authorsLabel(b) == gla.ExitLabel
}

func authorsLabel(b *lir.Block) string {
	label, _, _ := strings.Cut(b.LocalName, ".")
	return label
}

// completePhis reads the phis' values, once all are defined. Any change of sign ends the block that it comes from.
func (f *function) completePhis(b *block) {
	for i := range b.Phis {
		phi, text := &b.Phis[i], b.text.Insts[i].(*lir.InstPhi)
		f.moveTo(b, i, text)
		for _, incoming := range text.Incs {
			if from := f.blocks[incoming.Pred]; from.read && len(from.Targets) > 0 {
				f.Region = &from.Code
				phi.Incoming = append(phi.Incoming, structure.Incoming{From: &from.Block, Value: f.as(incoming.X, phi.Value.Type)})
			}
		}
	}
}
