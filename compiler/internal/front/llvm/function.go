package llvm

import (
	"cmp"
	"slices"
	"strings"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	ltypes "github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/structure"
	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

func (r *reader) readFuncs() {
	entryName := "main"
	for _, n := range r.list(gla.EntryList) {
		entryName, r.at = n.text(0), n.span
	}
	defined := slices.DeleteFunc(slices.Clone(r.text.Funcs), func(f *lir.Func) bool { return len(f.Blocks) == 0 })
	entry := slices.IndexFunc(defined, func(f *lir.Func) bool { return f.GlobalName == entryName })
	r.require(entry >= 0, "the entry point @%s is not defined", entryName)
	for i, f := range defined {
		r.at = r.outline.bodies[i].header
		if r.funcs[f] = r.signature(f); i != entry {
			r.module.Funcs = append(r.module.Funcs, r.funcs[f])
		}
	}
	r.module.Funcs = append(r.module.Funcs, r.funcs[defined[entry]])
	for i, f := range defined {
		r.readBody(f, r.outline.bodies[i])
	}
	// The verifier has no place for what is wrong with the entry point.
	r.at = r.outline.bodies[entry].header
}

func (r *reader) signature(f *lir.Func) *ir.Func {
	signature, described := r.attachment(f, gla.SignatureTag)
	// slot reads the result for 0, and then each parameter.
	slot := func(i int, written ltypes.Type) (t *types.Type, precision types.Precision, flags ir.Flags) {
		h, space := hint{}, types.Function
		if flags = ir.ParamIn | ir.ParamOut; described && signature.has(i) {
			n := signature.node(i)
			precision, h, space, flags = n.precision(0), r.hintAt(n, 1), types.Space(n.within(2, 0, int(types.Shared))), n.flags(3)
		}
		if pointer, ok := written.(*ltypes.PointerType); ok && i > 0 {
			if space == types.Function {
				space = gla.AddressSpace(pointer.AddrSpace).Space(space)
			}
			return types.PointerTo(r.memberType(pointer.ElemType, h), space), precision, flags
		}
		return r.typeOf(written, h), precision, flags &^ ir.ParamOut
	}
	name, _, _ := strings.Cut(f.GlobalName, "(")
	result, precision, _ := slot(0, f.Sig.RetType)
	made := ir.NewFunc(cmp.Or(authorsName(name), "function"), result)
	made.Precision, made.Loc = precision, r.module.NewLoc(r.at, 0)
	for i, param := range f.Params {
		t, precision, flags := slot(i+1, param.Typ)
		v := made.AddParam(authorsName(param.LocalName), t, made.Loc)
		v.Precision, v.Flags = precision, flags
	}
	return made
}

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
		if work = work[:len(work)-1]; !b.read {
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
			t := f.typeOf(phi.Typ, f.hint())
			f.requireValueType(t)
			f.values[phi] = f.annotate(f.Func.NewValue(ir.OpPhi, t, f.Loc))
			b.Phis = append(b.Phis, structure.Phi{Value: f.values[phi]})
		} else if f.instruction(instruction); b.Code.IsTerminated() {
			return nil
		}
	}
	f.moveTo(b, len(b.text.Insts), b.text.Term)
	b.Loc = f.Loc
	targets := f.terminator(b)
	for _, target := range targets {
		b.Targets = append(b.Targets, &f.blocks[target].Block)
	}
	if n, ok := f.attachment(f.current, gla.MergeTag); ok {
		b.Merge = f.labelled(n.text(0))
	}
	b.Flags = f.flags() & (ir.HintUnroll | ir.HintKeep)
	if n, ok := f.attachment(f.current, gla.LoopTag); ok && len(b.Targets) == 1 {
		b.Targets[0].Loop = &structure.Loop{Merge: f.labelled(n.text(0)), Continue: f.labelled(n.text(1)), Loc: f.Loc, Flags: b.Flags}
	}
	return targets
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
