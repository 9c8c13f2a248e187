package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A handle that is chosen at run time is one of the few uniforms that flow into its variable. So the
// variable can hold a number instead, and each use be made once for each of those uniforms. Lookups
// are all done and one result is selected, which keeps their derivatives whole; a write goes in an If.
var choices = &pass{
	Info:   Info{"choices", "Numbers the textures, samplers and images that are chosen at run time, and repeats each use for each candidate."},
	onFunc: resolveChoices,
}

// maxCandidates bounds the copies of one use. What has more is left to be refused.
const maxCandidates = 64

// A candidate is a uniform handle: root, or an element of it.
type candidate struct {
	root *ir.Value
	// element is the constant index, or else notAnArray or anyElement.
	element int
}

const notAnArray, anyElement = -1, -2

type chooser struct {
	*handleFlow
	numberedTypes map[*types.Type]*types.Type
	// pairs has the texture and the sampler of each Combine that is gone.
	pairs map[*ir.Value][2]*ir.Value
}

func resolveChoices(c *context, f *ir.Func) bool {
	if !holds(f.Body, isLoose) {
		return false
	}
	k := chooser{followHandles(f), map[*types.Type]*types.Type{}, map[*ir.Value][2]*ir.Value{}}
	if !k.isResolvable() {
		return false
	}
	for _, v := range k.carriers {
		v.Type = k.numbered(v.Type)
	}
	c.respell(f, k.visit)
	f.Sweep()
	return true
}

// numbered returns t with an int for each handle.
func (k *chooser) numbered(t *types.Type) *types.Type {
	switch {
	case t.Kind == types.Pointer:
		return types.PointerTo(k.numbered(t.Elem), t.Space)
	case !t.HasOpaque():
		return t
	case t.Kind == types.Opaque:
		return types.IntType
	case t.Kind == types.Array:
		return t.WithElem(k.numbered(t.Elem))
	}
	if k.numberedTypes[t] == nil {
		fields := slices.Clone(t.Fields)
		for i := range fields {
			fields[i].Type = k.numbered(fields[i].Type)
		}
		k.numberedTypes[t] = types.NewStruct(t.Name, fields)
	}
	return k.numberedTypes[t]
}

func (k *chooser) visit(b *builder, v *ir.Value) *ir.Value {
	switch {
	case v.Op == ir.OpCombine && k.isChosen(v):
		// Its users take it apart, and then nothing needs it.
		k.pairs[v] = [2]*ir.Value{v.Args[0], v.Args[1]}
		return remove(v)
	case v.Op == ir.OpCombine:
		return nil
	case usesHandle(v):
		if k.pairs[v.Args[0]][0] == nil && !k.isChosen(v.Args[0]) {
			return nil
		}
		return k.repeatUse(b, v)
	case v.Op == ir.OpLoad && v.Type.IsAggregate() && v.Type.HasOpaque():
		return b.build(k.numbered(v.Type), func(i int) *ir.Value { return b.integer(k.numbers[candidate{v.Args[0], i}]) })
	}
	for i, arg := range v.Args {
		if arg.Op == ir.OpUndef && holdsHandle(arg) {
			v.Args[i] = b.Func.Zero(k.numbered(arg.Type))
		} else if holdsHandle(arg) {
			v.Args[i] = k.numberOf(b, arg)
		}
	}
	return nil
}

// numberOf returns the number of a loaded uniform: that of its candidate, plus their count times any index.
func (k *chooser) numberOf(b *builder, load *ir.Value) *ir.Value {
	from := candidateAt(load.Args[0])
	number := b.integer(k.numbers[from])
	if from.element != anyElement {
		return number
	}
	return b.op(ir.OpAdd, b.op(ir.OpMul, b.Convert(types.Int, load.Args[0].Args[1]), b.integer(len(k.numbers))), number)
}

// An option is a handle that an operand may be, and the condition under which it is, or nil for always.
type option struct{ handle, condition *ir.Value }

func (k *chooser) options(b *builder, operand *ir.Value) (options []option) {
	if pair := k.pairs[operand]; pair[0] != nil {
		samplers := k.options(b, pair[1])
		for _, texture := range k.options(b, pair[0]) {
			for _, sampler := range samplers {
				both := sampler.condition
				if both == nil {
					both = texture.condition
				} else if texture.condition != nil {
					both = b.op(ir.OpAnd, texture.condition, both)
				}
				options = append(options, option{b.Typed(ir.OpCombine, operand.Type, 0, texture.handle, sampler.handle), both})
			}
		}
		return options
	}
	if !k.isChosen(operand) {
		return []option{{handle: operand}}
	}
	count, number := b.integer(len(k.numbers)), operand
	if k.hasIndices {
		number = b.op(ir.OpRem, operand, count)
	}
	for _, from := range k.candidates(operand) {
		pointer, condition := from.root, b.op(ir.OpEq, number, b.integer(k.numbers[from]))
		if from.element == anyElement {
			pointer = b.Index(pointer, b.op(ir.OpSelect, condition, b.op(ir.OpDiv, operand, count), b.integer(0)))
		} else if from.element != notAnArray {
			pointer = b.Member(pointer, from.element)
		}
		options = append(options, option{b.Load(pointer), condition})
	}
	return options
}

func (k *chooser) repeatUse(b *builder, v *ir.Value) *ir.Value {
	var result *ir.Value
	for _, o := range k.options(b, v.Args[0]) {
		use := b.Func.NewValue(v.Op, v.Type, v.Loc, v.Args...)
		use.Imm, use.Precision, use.Flags, use.Args[0] = v.Imm, v.Precision, v.Flags, o.handle
		if v.Op.Is(ir.Writes) {
			use = guarded(b, o.condition, use)
		} else {
			b.Append(use)
		}
		if result != nil {
			use = b.op(ir.OpSelect, o.condition, use, result)
		}
		result = use
	}
	if result == nil {
		return remove(v)
	}
	return result
}

// guarded runs an instruction under a condition. It returns its result, which is otherwise zero, or nil if it has none.
func guarded(b *builder, condition, v *ir.Value) (result *ir.Value) {
	branch := b.Control(ir.OpIf, condition)
	var taken, skipped []*ir.Value
	if v.Type != types.VoidType {
		result = addPhiLike(b.Func, &branch.Control().Results, v, v.Loc)
		taken, skipped = []*ir.Value{v}, []*ir.Value{b.Func.Zero(v.Type)}
	}
	branch.Region(ir.Then).Values = []*ir.Value{v, b.Func.NewBranch(ir.OpExit, branch, v.Loc, taken...)}
	branch.Region(ir.Else).Values = []*ir.Value{b.Func.NewBranch(ir.OpExit, branch, v.Loc, skipped...)}
	return result
}
