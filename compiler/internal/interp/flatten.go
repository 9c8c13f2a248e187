package interp

import (
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file turns IR into flat instructions.

// action is what a flat instruction does. Operands a, b and c, and the result out, are offsets of words.
type action uint8

const (
	doCopy action = iota
	doAddFloat
	doSubFloat
	doMulFloat
	doDivFloat
	doSplat
	doSwizzle
	doLanes // any other op that eval.Lane computes
	doEval  // any other pure op
	doPart
	doLoad
	doStore
	doEffect // an op on a resource or shared memory that needs no other invocation
	doJump   // to b, as are the next two
	doUnless
	doRepeat
	doSwitch // by table b
	doCall
	doReturn
	doDiscard // if the word at a is true
	doUnreachable
	doTogether // an op on the lanes of a quad, or with none, a place where they wait for each other
	doBarrier
	doCharge // counts a more steps, for the large value that the next instruction moves
)

type instruction struct {
	action action
	op     ir.Op
	kind   types.Kind
	imm    uint32
	// count is the size of out, which is also what a trace shows, as a value of type t.
	out, count int32
	a, b, c    int32
	// first and last bound the instruction's operands in program.operands.
	first, last int32
	t           *types.Type
	// value is the IR that this stands for, or nil if it is mere plumbing.
	value *ir.Value
}

type operand struct {
	t  *types.Type
	at int32
}

type switchTable struct {
	targets  map[uint64]int32
	fallback int32
}

type program struct {
	code     []instruction
	operands []operand
	switches []switchTable
	entry    int32
	// needsQuad says that some instruction looks at neighbouring invocations.
	needsQuad bool
}

// function is where a flattened function is, with its parameters and result.
type function struct {
	start, result int32
	params        []int32
	needsQuad     bool
}

type flattener struct {
	*Machine
	globals   map[*ir.Global]pointer
	functions map[*ir.Func]*function
	// together counts the instructions and calls so far that need their quad.
	together int

	current *function
	// places holds one more than the offset of each value of the current function, by id.
	places []int32
	// known marks the pointers whose word is set before anything runs.
	known []bool
	open  []*construct
}

func (m *Machine) flatten(module *ir.Module) {
	f := flattener{Machine: m, globals: make(map[*ir.Global]pointer, len(module.Globals)), functions: map[*ir.Func]*function{}}
	for i, g := range module.Globals {
		f.globals[g] = m.variables[i].address
	}
	size := 0
	for _, source := range module.Funcs {
		size += source.NumValues()
	}
	m.code, m.size = make([]instruction, 0, size), len(m.initial)
	for _, source := range module.Funcs {
		f.function(source)
	}
	m.entry, m.needsQuad = f.current.start, f.current.needsQuad
}

func (f *flattener) function(source *ir.Func) {
	f.places, f.known = make([]int32, source.NumValues()), make([]bool, source.NumValues())
	f.current = &function{start: f.here(), result: f.reserve(source.Result.Scalars())}
	for _, param := range source.Params {
		f.current.params = append(f.current.params, f.place(param))
	}
	before := f.together
	f.region(source.Body)
	f.current.needsQuad = f.together > before
	f.functions[source] = f.current
}

func (f *flattener) here() int32 { return int32(len(f.code)) }

func wordsIn(t *types.Type) int {
	if t.Kind == types.Pointer {
		return 1
	}
	return t.Scalars()
}

func (f *flattener) reserve(count int) int32 {
	if f.size+count > maxWords {
		f.tooLarge = true
		return 0
	}
	f.size += count
	return int32(f.size - count)
}

// constant reserves words that hold the same in every invocation.
func (f *flattener) constant(words ...uint64) int32 {
	at := f.reserve(len(words))
	if !f.tooLarge {
		f.initial = append(append(f.initial, make([]uint64, int(at)-len(f.initial))...), words...)
	}
	return at
}

// place returns the offset of a value's words.
func (f *flattener) place(v *ir.Value) int32 {
	if f.places[v.ID] == 0 {
		switch v.Op {
		case ir.OpConst:
			f.places[v.ID] = 1 + f.constant(v.Constant().Bits...)
		case ir.OpSpec:
			f.places[v.ID] = 1 + f.constant(v.Spec().Default.Bits...)
		case ir.OpGlobal:
			f.know(v, f.globals[v.Global()])
		default:
			f.places[v.ID] = 1 + f.reserve(wordsIn(v.Type))
		}
	}
	return f.places[v.ID] - 1
}

func (f *flattener) know(v *ir.Value, address pointer) {
	f.places[v.ID], f.known[v.ID] = 1+f.constant(uint64(address)), true
}

// address returns the value of a pointer, if that is known before anything runs.
func (f *flattener) address(v *ir.Value) (pointer, bool) {
	if at := f.place(v); f.known[v.ID] && !f.tooLarge {
		return pointer(f.initial[at]), true
	}
	return 0, false
}

// wordsPerStep keeps the steps in proportion to the time, however large the values are.
const wordsPerStep = 16

func (f *flattener) emit(i instruction) int32 {
	if i.count > wordsPerStep && i.value != nil {
		f.code = append(f.code, instruction{action: doCharge, a: i.count / wordsPerStep, value: i.value})
	}
	f.code = append(f.code, i)
	return f.here() - 1
}

// showing returns an instruction that stands for v, and whose trace shows the value shown.
func (f *flattener) showing(act action, v, shown *ir.Value) instruction {
	at := f.place(shown)
	return instruction{action: act, value: v, t: shown.Type, out: at, a: at, count: int32(wordsIn(shown.Type))}
}

func (f *flattener) move(to, from int32, t *types.Type, v *ir.Value) {
	f.emit(instruction{action: doCopy, out: to, a: from, count: int32(wordsIn(t)), t: t, value: v})
}

// operation emits an instruction with v's result and operands.
func (f *flattener) operation(act action, v *ir.Value) {
	i := f.showing(act, v, v)
	i.op, i.imm = v.Op, v.Imm
	if last := len(v.Args) - 1; last >= 0 {
		i.kind = v.Args[0].Type.Scalar
		i.a, i.b, i.c = f.place(v.Args[0]), f.place(v.Args[min(1, last)]), f.place(v.Args[last])
	}
	if act >= doEval {
		i.first = int32(len(f.operands))
		for _, arg := range v.Args {
			f.operands = append(f.operands, operand{arg.Type, f.place(arg)})
		}
		i.last = int32(len(f.operands))
	}
	f.emit(i)
}

func (f *flattener) region(r *ir.Region) {
	for _, v := range r.Values {
		switch {
		case v.Op.Is(ir.OwnsRegions):
			f.control(v)
		case v.Op.Is(ir.Terminates):
			f.terminator(v)
		case v.Op <= ir.OpStore:
			f.access(v)
		case v.Op == ir.OpCall:
			f.call(v)
		case v.Op == ir.OpDiscardIf:
			f.emit(f.showing(doDiscard, v, v.Args[0]))
		case v.Op == ir.OpExtract:
			f.move(f.place(v), f.place(v.Args[0])+int32(v.Args[0].Type.MemberStart(int(v.Imm))), v.Type, v)
		default:
			f.operation(f.actionOf(v), v)
		}
	}
}

func (f *flattener) actionOf(v *ir.Value) action {
	switch op := v.Op; {
	case ir.OpAdd <= op && op <= ir.OpDiv && v.Type.Scalar == types.Float:
		return doAddFloat + action(op-ir.OpAdd)
	case op == ir.OpSplat:
		return doSplat
	case op == ir.OpSwizzle:
		return doSwizzle
	case op == ir.OpConvert || op == ir.OpLdexp || op == ir.OpPowi:
		return doEval
	case op == ir.OpBarrier && ir.Barrier(v.Imm)&ir.Synchronise != 0:
		return doBarrier
	case f.looksAtQuad(v):
		f.together++
		return doTogether
	case op < ir.OpConstruct || op > ir.OpFixedTransform:
		return doEffect
	case op.Is(ir.Lanewise):
		return doLanes
	}
	return doEval
}

func (f *flattener) looksAtQuad(v *ir.Value) bool {
	if ir.OpVoteAny <= v.Op && v.Op <= ir.OpReadFirstInvocation || v.Op.Is(ir.NeedsQuad) && !v.Op.Is(ir.TakesPointer) {
		return true
	}
	hasDerivatives := f.stage == types.Fragment || f.modes.Derivatives != ir.NoDerivativeGroup
	return v.Op == ir.OpSample && ir.Texturing(v.Imm).HasImplicitLod() && hasDerivatives
}

// access works out what addresses it can beforehand, which turns most loads and stores into copies.
func (f *flattener) access(v *ir.Value) {
	if v.Op == ir.OpVar {
		f.know(v, pointer(f.reserve(v.Type.Elem.Scalars())))
		return
	}
	base, isKnown := f.address(v.Args[0])
	isLocal, t := isKnown && base.shape() == 0, v.Args[0].Type.Elem
	switch {
	case v.Op == ir.OpLoad && isLocal:
		f.move(f.place(v), int32(base), t, v)
	case v.Op == ir.OpLoad:
		f.operation(doLoad, v)
	case v.Op == ir.OpStore && isLocal:
		f.move(int32(base), f.place(v.Args[1]), t, v)
	case v.Op == ir.OpStore:
		store := f.showing(doStore, v, v.Args[1])
		store.a = f.place(v.Args[0])
		f.emit(store)
	case v.Op == ir.OpMember && isKnown:
		f.know(v, f.part(base, t, uint64(v.Imm)))
	case v.Op == ir.OpMember:
		f.emit(instruction{action: doPart, out: f.place(v), a: f.place(v.Args[0]), b: f.constant(uint64(v.Imm)), t: t})
	case isKnown && v.Args[1].Op == ir.OpConst:
		f.know(v, f.part(base, t, v.Args[1].Constant().Bits[0]))
	default:
		f.emit(instruction{action: doPart, out: f.place(v), a: f.place(v.Args[0]), b: f.place(v.Args[1]), t: t})
	}
}

func (f *flattener) call(v *ir.Value) {
	callee := f.functions[v.Callee()]
	if callee.needsQuad {
		f.together++
	}
	for i, arg := range v.Args {
		f.move(callee.params[i], f.place(arg), arg.Type, nil)
	}
	f.emit(instruction{action: doCall, b: callee.start, value: v})
	if v.Type != types.VoidType {
		f.move(f.place(v), callee.result, v.Type, v)
	}
}
