package spirv

import (
	"math"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

func (r *reader) readDeclarations() {
	r.readSource()
	// A specialisation constant's op is read as code, into a function of its own.
	r.frame = newFrame(ir.NewFunc("", types.VoidType))
	r.b.Region = r.b.Func.Body
	for i := range r.declarations {
		r.in = &r.declarations[i]
		switch op := r.in.Op; {
		case spv.OpTypeVoid <= op && op <= spv.OpTypeStruct || op == spv.OpTypePointer:
			r.declareType()
		case spv.OpConstantTrue <= op && op <= spv.OpSpecConstantOp:
			r.declareConstant()
		case op == spv.OpVariable:
			r.declareVariable()
		case op == spv.OpExtInst:
			r.require(r.isNonSemantic(), "is outside any function")
		case !isDirective(op):
			r.fail("%s is not supported outside a function", op)
		}
	}
	r.declarePerVertexBlocks()
}

// isDirective reports whether an instruction outside functions declares nothing that must be read in order.
func isDirective(op spv.Op) bool {
	return op <= spv.OpCapability || spv.OpDecorate <= op && op <= spv.OpGroupMemberDecorate || slices.Contains([]spv.Op{spv.OpTypeFunction,
		spv.OpNoLine, spv.OpModuleProcessed, spv.OpExecutionModeId, spv.OpDecorateId, spv.OpDecorateString, spv.OpMemberDecorateString}, op)
}

func (r *reader) declareConstant() {
	e, t := r.id(r.in.Result), r.dataType(r.in.Type).Type
	r.requireValueType(t)
	r.require(!t.HasOpaque(), "cannot be a texture, sampler or image")
	r.spend(t.Scalars())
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

// requireValueType checks that a value of a type could be held whole.
func (r *reader) requireValueType(t *types.Type) {
	if t.Scalars() > diag.MaxScalars {
		r.fail("a value of type %s has more than %d scalars", t, diag.MaxScalars)
	}
	r.require(!t.IsAggregate() || !t.Contains((*types.Type).IsRuntimeArray), "cannot hold an array of no length")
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
	if s := specOf(result); isPlain(s) {
		e.constant = s.Default
	} else {
		e.spec = s
	}
}

func isPlain(s *ir.Spec) bool { return s.Op == ir.OpConst && !s.ID.IsSet() }

// fold returns an instruction on constants as a plain constant, or adds it to the module's specs.
func (r *reader) fold(v *ir.Value, args []*ir.Spec) *ir.Spec {
	defaults := make([]*ir.Constant, len(args))
	for i, arg := range args {
		defaults[i] = arg.Default
	}
	r.spend(v.Type.Scalars())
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

func (r *reader) declareVariable() {
	e, pointer := r.id(r.in.Result), r.typeOf(r.in.Type)
	r.require(pointer.Kind == types.Pointer && pointer.Space != types.Function, "must be a pointer, and outside a function not of the class Function")
	t, space := pointer.parts[0], pointer.Space
	if e.view = r.builtinView(e, t, space); e.view == nil {
		e.global = r.newGlobal(e, t, pointer.Type)
		if r.m.Globals = append(r.m.Globals, e.global); len(r.m.Globals) > spv.MaxGlobals {
			r.fail("the module has more than %d variables outside functions", spv.MaxGlobals)
		}
	}
	if len(r.in.Operands) == 1 {
		return
	}
	r.require(space == types.Private || space == types.Output || space == types.Uniform && !t.Innermost().Block, "of this class cannot have an initialiser")
	if first := r.id(r.in.Operands[1]).constant; first != nil && space != types.Output {
		r.require(first.Type == e.global.Type, "has an initialiser of another type")
		e.global.Init = first
	} else {
		r.initialised = append(r.initialised, r.in)
	}
}

func (r *reader) newGlobal(e *entity, t *declaredType, pointer *types.Type) *ir.Global {
	g := &ir.Global{Name: identifier(e.name, "global", r.in.Result), Type: pointer.Elem, Space: pointer.Space, Span: r.in.span(r.file)}
	inner := g.Type.Innermost()
	if inner.Block {
		g.Qualifiers = t.qualifiers
		if g.Type.Scalars() > diag.MaxBlockScalars {
			r.fail("a block has more than %d scalars", diag.MaxBlockScalars)
		}
		r.spend(partCost * t.nested)
	} else if inner.Kind != types.Opaque || g.Space != types.Uniform || !g.Type.IsRuntimeArray() {
		r.requireValueType(g.Type)
	}
	r.require(inner.Block || g.Space != types.Buffer && g.Space != types.PushConstant, "of this class must be a block")
	r.require(!inner.Block || g.Space.IsInterface(), "of this class cannot be a block")
	r.require(!g.Type.HasOpaque() || !inner.Block && (g.Space == types.Uniform || g.Space == types.Private), "of this class cannot hold a texture, sampler or image")
	if g.Type.Block && identifier(e.name, "", 0) == "" {
		g.Name = ""
	}
	g.Precision, g.Format = r.precisionOf(&e.annotations, g.Type), t.format
	if !g.Space.IsInterface() {
		return g
	}
	qualify(&g.Qualifiers, &e.annotations)
	if offset := e.number(spv.DecorationOffset); g.Space == types.Output {
		g.XfbOffset = offset
	} else if inner.Resource.Class == types.Counter {
		g.Offset = offset
	}
	// glslang's automatic mapping gives these to what cannot have them.
	if r.m.Env != types.Vulkan || g.Space == types.PushConstant {
		g.Set = 0
	}
	if inner.Kind != types.Opaque && !inner.Block || g.Space == types.PushConstant {
		g.Binding = 0
	}
	r.restoreLegacyBuiltin(g)
	return g
}
