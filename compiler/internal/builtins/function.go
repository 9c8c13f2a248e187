package builtins

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Function is one overload of a built-in function. It is shared, and never changed.
type Function struct {
	Name   string
	Result *types.Type
	Params []Param
	// Op is OpConst for the noise functions, which are zero.
	Op  ir.Op
	Imm uint32
	// Reversed says that Op takes the arguments last to first: mix(x, y, a) is Select(a, y, x).
	Reversed bool
	// Precision is the result's. Without one, it is the highest of the first PrecisionOperands arguments.
	Precision         types.Precision
	PrecisionOperands int
	Availability      Availability
}

// Param is a parameter of a built-in function, or of any other that Resolve chooses among.
type Param struct {
	Name  string
	Type  *types.Type
	Marks Marks
}

// Marks say what a parameter asks of its argument.
type Marks uint8

// The marks.
const (
	Out Marks = 1 << iota
	InOut
	// Constant asks for a constant expression, subject to NeedsConstant.
	Constant
	// Memory asks for a place in a buffer or shared variable, of exactly the parameter's type.
	Memory
	// Interpolant asks for an input or a part of one, of exactly the parameter's type.
	Interpolant
	ReadsImage
	WritesImage
	// Optional has a default value, as have all parameters after it.
	Optional
)

type functionRow struct {
	name      uint16
	op        ir.Op
	reversed  bool
	imm       uint16
	precision precisionRule
	result    typeIndex
	when      Availability
	params    parameterList
}

// parameterList holds indices into parameterRows, and then zeros.
type parameterList [5]uint16

func (l *parameterList) count() (n int) {
	for n < len(l) && l[n] != 0 {
		n++
	}
	return n
}

type parameterRow struct {
	name  string
	typ   typeIndex
	marks Marks
}

type precisionRule uint8

// The fixed rules have the values of their types.Precision.
const (
	fromAll precisionRule = iota
	alwaysLow
	alwaysMedium
	alwaysHigh
	fromFirst
	fromFirstTwo
)

type extent struct{ start, end uint16 }

type functionName struct {
	name string
	// rows is a part of rowsByName.
	rows extent
}

func (f functionName) rowIndices() []uint16 { return rowsByName[f.rows.start:f.rows.end] }

func (f functionName) existsAt(p point) bool {
	return slices.ContainsFunc(f.rowIndices(), func(i uint16) bool { return functionRows[i].when.holdsAt(p) })
}

// instantiated caches the overloads of each name from its first use.
var instantiated [len(functionNames)]atomic.Pointer[[]*Function]

// Overloads returns the overloads of a name in every version. The slice is shared.
func Overloads(name string) []*Function {
	index, found := functionIndex.find(name)
	if !found {
		return nil
	}
	return overloadsAt(index)
}

func overloadsAt(index int) []*Function {
	if cached := instantiated[index].Load(); cached != nil {
		return *cached
	}
	rows := functionNames[index].rowIndices()
	overloads, functions := make([]*Function, len(rows)), make([]Function, len(rows))
	count := 0
	for _, row := range rows {
		count += functionRows[row].params.count()
	}
	params := make([]Param, count)
	for i, row := range rows {
		functions[i] = functionRows[row].instantiate(params)
		overloads[i], params = &functions[i], params[len(functions[i].Params):]
	}
	instantiated[index].CompareAndSwap(nil, &overloads)
	return *instantiated[index].Load()
}

// instantiate keeps the function's parameters at the start of room.
func (r *functionRow) instantiate(room []Param) Function {
	all := allTypes()
	f := Function{Name: functionNames[r.name].name, Result: all[r.result], Op: r.op, Imm: uint32(r.imm), Reversed: r.reversed, Availability: r.when}
	f.Params = slices.Clip(room[:r.params.count()])
	for i := range f.Params {
		param := &parameterRows[r.params[i]]
		f.Params[i] = Param{param.name, all[param.typ], param.marks}
		if param.marks&Out == 0 {
			f.PrecisionOperands++
		}
	}
	switch r.precision {
	case fromFirst:
		f.PrecisionOperands = 1
	case fromFirstTwo:
		f.PrecisionOperands = 2
	default:
		f.Precision = types.Precision(r.precision)
	}
	return f
}

// Overloads returns the available overloads of a name, in a new slice.
func (t *Target) Overloads(name string) []*Function {
	all := Overloads(name)
	if all == nil {
		return nil
	}
	p := t.point()
	return slices.DeleteFunc(slices.Clone(all), func(f *Function) bool { return !f.Availability.holdsAt(p) })
}

// HasFunction reports whether any overload of a name is available.
func (t *Target) HasFunction(name string) bool {
	index, found := functionIndex.find(name)
	return found && functionNames[index].existsAt(t.point())
}

// Parameters makes a Function a Candidate.
func (f *Function) Parameters() []Param { return f.Params }

// NeedsConstant reports whether an argument must be a constant expression. A gather's one offset
// need not be, from GLSL 4.00 and ES 3.20.
func (f *Function) NeedsConstant(param int, t *Target) bool {
	p := f.Params[param]
	if f.Op == ir.OpSample && ir.Texturing(f.Imm)&ir.TexGather != 0 && p.Type.Kind == types.Vector {
		return p.Marks&Constant != 0 && !t.Version.AtLeast(400, 320) && !t.Has(ARB_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5)
	}
	return p.Marks&Constant != 0
}

// Folds reports whether a call with constant arguments is a constant expression.
func (f *Function) Folds() bool {
	return len(f.Params) > 0 && f.Op != ir.OpConst && !f.Op.Is(ir.Pinned|ir.TakesPointer) &&
		!slices.ContainsFunc(f.Params, func(p Param) bool { return p.Marks&Out != 0 || p.Type.HasOpaque() })
}

// String returns the prototype.
func (f *Function) String() string {
	params := make([]string, len(f.Params))
	for i, p := range f.Params {
		params[i] = p.Type.String() + " " + p.Name
		if p.Marks&Out != 0 {
			params[i] = "out " + params[i]
		} else if p.Marks&Memory != 0 {
			params[i] = "inout " + params[i]
		}
	}
	return f.Result.String() + " " + f.Name + "(" + strings.Join(params, ", ") + ")"
}
