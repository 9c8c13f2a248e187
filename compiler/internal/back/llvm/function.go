package llvm

import (
	"strconv"
	"strings"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/value"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// function turns one function's regions into basic blocks.
type function struct {
	*printer
	source *ir.Func
	target *lir.Func
	names  names

	// values holds what each instruction, phi and parameter became, by id.
	values []value.Value
	// targets holds the blocks that branches to each control instruction go to, by id.
	targets [][]*block
	// scratch owns the parts that an instruction is split into, and parts holds what they became.
	scratch   ir.Builder
	parts     map[*ir.Value]value.Value
	specLoads map[*ir.Spec]value.Value

	blocks         []*block
	current        *block
	epilogue, exit *block
	// origin is the instruction that is being printed.
	origin *ir.Value
}

// block is a basic block, with the instructions that its lines stand for.
type block struct {
	lir.Block
	// notes has an entry for each of Insts, and exits has all that the terminator stands for.
	notes []note
	exits []*ir.Value
	// phis are those that the block's first instructions stand for.
	phis    []*ir.Value
	reached bool
}

// note is what goes with one instruction's line.
type note struct {
	origin      *ir.Value
	attachments lir.Metadata
}

func (p *printer) define(source *ir.Func) *function {
	f := &function{printer: p, source: source, names: names{}, values: make([]value.Value, source.NumValues()),
		targets: make([][]*block, source.NumValues()), parts: map[*ir.Value]value.Value{}, specLoads: map[*ir.Spec]value.Value{},
		scratch: ir.Builder{Func: ir.NewFunc("", types.VoidType), Region: &ir.Region{}}}
	f.declare()
	f.start(f.newBlock("entry", nil))
	f.prologue()
	if source != p.module.Entry() {
		f.region(source.Body)
		return f
	}
	if p.module.Level != ir.Bottom {
		body := f.newBlock("mainBody", nil)
		f.end(lir.NewBr(&body.Block))
		f.start(body)
	}
	f.epilogue, f.exit = f.newBlock(gla.EpilogueLabel, nil), f.newBlock(gla.ExitLabel, nil)
	f.region(source.Body)
	f.start(f.epilogue)
	f.end(lir.NewBr(&f.exit.Block))
	f.start(f.exit)
	f.end(lir.NewRet(nil))
	return f
}

func (f *function) declare() {
	if f.target = f.funcs[f.source]; f.target != nil {
		f.target.CallingConv = enum.CallingConvFast
		return
	}
	params := make([]*lir.Param, len(f.source.Params))
	signature := []metadata.Field{f.slotNode(f.source.Result, f.source.Precision, 0)}
	for i, param := range f.source.Params {
		params[i] = &lir.Param{Typ: f.typeOf(param.Type)}
		if param.Name != "" {
			params[i].LocalName = f.names.unique(param.Name)
		}
		f.values[param.ID], signature = params[i], append(signature, f.slotNode(param.Type, param.Precision, param.Flags))
	}
	f.target = lir.NewFunc(f.globalNames.unique(mangle(f.source)), f.typeOf(f.source.Result), params...)
	f.target.Linkage, f.target.CallingConv = enum.LinkageInternal, enum.CallingConvFast
	if f.module.Level != ir.Bottom {
		f.target.FuncAttrs = []lir.FuncAttribute{enum.FuncAttrAlwaysInline}
	}
	f.target.Metadata = lir.Metadata{{Name: gla.SignatureTag, Node: f.metadata.node(signature...)}}
	f.funcs[f.source] = f.target
}

// slotNode describes a parameter or a result.
func (f *function) slotNode(t *types.Type, precision types.Precision, flags ir.Flags) *metadata.Tuple {
	fields := []metadata.Field{i32(int(precision)), f.typeNodeOrNull(t), i32(int(t.Space))}
	return f.metadata.node(append(fields, flagNames(flags)...)...)
}

// prologue fills the entry block with every variable, and a load of each specialisation constant in use.
func (f *function) prologue() {
	f.source.Body.Walk(func(v *ir.Value) {
		if v.Op == ir.OpVar {
			f.origin = v
			f.finish(v, lir.NewAlloca(f.typeOf(v.Type.Elem)))
		}
	})
	f.origin = nil
	if len(f.module.Specs) == 0 {
		return
	}
	f.source.Body.Walk(func(v *ir.Value) {
		for _, arg := range v.Args {
			if arg.Op == ir.OpSpec && f.specLoads[arg.Spec()] == nil {
				load := lir.NewLoad(f.typeOf(arg.Type), f.specs[arg.Spec()])
				load.LocalName = f.names.unique(f.specs[arg.Spec()].GlobalName)
				f.specLoads[arg.Spec()] = load
				f.add(load, nil)
			}
		}
	})
}

// localName names a value or block that the current instruction gives rise to.
func (f *function) localName(name string) string {
	if !f.steady || f.origin == nil {
		return f.names.unique(name)
	}
	return f.names.counted(withoutSuffix(name) + "." + strconv.Itoa(int(f.origin.ID)))
}

func (f *function) operand(v *ir.Value) value.Value {
	switch v.Op {
	case ir.OpConst:
		return f.constant(v.Constant())
	case ir.OpUndef:
		return constant.NewUndef(f.typeOf(v.Type))
	case ir.OpGlobal:
		return f.variables[v.Global()].global
	case ir.OpSpec:
		return f.specLoads[v.Spec()]
	}
	if part := f.parts[v]; part != nil {
		return part
	}
	return f.values[v.ID]
}

func (f *function) add(instruction lir.Instruction, attachments lir.Metadata) {
	f.current.Insts, f.current.notes = append(f.current.Insts, instruction), append(f.current.notes, note{f.origin, attachments})
}

func (f *function) write(out *listing) {
	f.target.Blocks = make([]*lir.Block, len(f.blocks))
	for i, b := range f.blocks {
		f.target.Blocks[i] = &b.Block
	}
	if err := f.target.AssignIDs(); err != nil {
		panic(err)
	}
	out.paragraph()
	out.declaration(f.module.Location(f.source.Loc).Span)
	out.line(f.header())
	for i, b := range f.blocks {
		if i > 0 {
			out.paragraph()
		}
		out.line(b.LocalName + ":")
		for j, instruction := range b.Insts {
			line := instruction.LLString()
			for _, attachment := range b.notes[j].attachments {
				line += ", " + attachment.String()
			}
			f.writeLine(out, line, b.notes[j].origin)
		}
		f.writeLine(out, b.Term.LLString(), b.exits...)
	}
	out.line("}")
}

// header returns the line that opens the function, which llir prints only together with a body.
func (f *function) header() string {
	f.target.Blocks = []*lir.Block{{LocalIdent: lir.LocalIdent{LocalName: "entry"}, Term: lir.NewUnreachable()}}
	header, _, _ := strings.Cut(f.target.LLString(), "\n")
	return header
}

func (f *function) writeLine(out *listing, line string, origins ...*ir.Value) {
	for _, v := range origins {
		if v != nil {
			out.mark(f.module.Location(v.Loc), v)
		}
	}
	out.line("  " + withDecimals(strings.ReplaceAll(line, "\t", "  ")))
}
