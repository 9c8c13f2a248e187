package spirv

import (
	"math"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Constants and specialisation constants. An expression on the latter is read as code, like any other.

func (r *reader) declareConstant() {
	e, t := r.id(r.in.Result), r.dataType(r.in.Type).Type
	r.requireValueType(t)
	r.require(!t.HasOpaque(), "cannot be a texture, sampler or image")
	r.unfold(t.Scalars())
	switch op := r.in.Op; op {
	case spv.OpConstantTrue, spv.OpConstantFalse, spv.OpSpecConstantTrue, spv.OpSpecConstantFalse:
		r.require(t == types.BoolType, "must be a bool")
		e.constant = ir.Boolean(op == spv.OpConstantTrue || op == spv.OpSpecConstantTrue)
	case spv.OpConstant, spv.OpSpecConstant:
		r.require(t.IsScalar() && t != types.BoolType && 4*len(r.in.Operands) == t.Kind.Bytes(), "must be a number, with as many words as its type")
		e.constant = ir.Fill(t, spv.Bits(r.in.Operands))
	case spv.OpConstantNull:
		e.constant = ir.Zero(t)
	case spv.OpConstantComposite, spv.OpSpecConstantComposite:
		r.computeConstant(e, spv.OpCompositeConstruct, r.in.Operands)
	case spv.OpSpecConstantOp:
		r.computeConstant(e, spv.Op(r.in.Operands[0]), r.in.Operands[1:])
	default:
		r.fail("%s is not supported", op)
	}
	if id := e.number(spv.DecorationSpecId); id.IsSet() && e.constant != nil && t.IsScalar() {
		// glslang declares a workgroup's size twice over.
		if earlier := r.specByID[id]; earlier == nil || !earlier.Default.Equal(e.constant) {
			r.specByID[id] = r.addSpec(&ir.Spec{Op: ir.OpConst, Default: e.constant, ID: id})
		}
		e.spec, e.constant = r.specByID[id], nil
	}
	if e.spec != nil && e.spec.Name == "" && !strings.HasPrefix(e.name, "gl_") {
		e.spec.Name, e.spec.Precision = identifier(e.name, "", 0), r.precisionOf(&e.annotations, t)
	}
}

func (r *reader) addSpec(s *ir.Spec) *ir.Spec {
	s.Span = r.in.span(r.file)
	r.m.Specs = append(r.m.Specs, s)
	return s
}

// computeConstant reads an op as code, and makes a constant or a specialisation constant of that.
func (r *reader) computeConstant(e *entity, op spv.Op, operands []uint32) {
	applied := *r.in
	applied.Op, applied.Operands, r.in = op, operands, &applied
	r.require(op < spv.Extended && applied.Each(func(spv.Kind, []uint32) {}), "has the wrong number of operands")
	r.b.Region.Values = nil
	result := r.adapt(r.compute(), r.typeOf(applied.Type).Type)
	r.in = e.definition
	if s := r.evaluate(result); isPlain(s) {
		e.constant = s.Default
	} else {
		e.spec = s
	}
}

// evaluate folds the code that has just been read, and returns what one of its values became.
func (r *reader) evaluate(result *ir.Value) *ir.Spec {
	specs := map[*ir.Value]*ir.Spec{}
	specOf := func(v *ir.Value) *ir.Spec {
		switch v.Op {
		case ir.OpSpec:
			return v.Spec()
		case ir.OpConst:
			return &ir.Spec{Op: ir.OpConst, Default: v.Constant()}
		case ir.OpUndef:
			return &ir.Spec{Op: ir.OpConst, Default: ir.Zero(v.Type)}
		}
		r.require(specs[v] != nil, "has an operand that is no constant")
		return specs[v]
	}
	for _, v := range r.b.Region.Values {
		args := make([]*ir.Spec, len(v.Args))
		for i, arg := range v.Args {
			args[i] = specOf(arg)
		}
		specs[v] = r.fold(v, args)
	}
	return specOf(result)
}

func isPlain(s *ir.Spec) bool { return s.Op == ir.OpConst && !s.ID.IsSet() }

// fold returns an instruction on constants as a plain constant, or adds it to the module's specs.
func (r *reader) fold(v *ir.Value, args []*ir.Spec) *ir.Spec {
	defaults := make([]*ir.Constant, len(args))
	for i, arg := range args {
		defaults[i] = arg.Default
	}
	r.unfold(v.Type.Scalars())
	value := eval.Fold(v.Op, v.Imm, v.Type, defaults...)
	r.require(value != nil, "applies an op that has no constant result")
	if !slices.ContainsFunc(args, func(arg *ir.Spec) bool { return !isPlain(arg) }) {
		return &ir.Spec{Op: ir.OpConst, Default: value}
	}
	for _, arg := range args {
		if !arg.Span.IsValid() {
			r.addSpec(arg)
		}
	}
	return r.addSpec(&ir.Spec{Op: v.Op, Imm: v.Imm, Args: args, Default: value})
}

// defaultCount returns a positive integer constant, or the default of such a specialisation constant.
func (r *reader) defaultCount(id uint32) int {
	c := r.id(id).constant
	if spec := r.id(id).spec; spec != nil {
		c = spec.Default
	}
	r.require(c != nil && c.Type.Kind.IsInteger() && 0 < c.Int(0) && c.Int(0) <= math.MaxInt32, "needs a positive integer constant")
	return int(c.Int(0))
}
