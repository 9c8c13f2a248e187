package llvm

import (
	"cmp"
	"math"
	"slices"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	ltypes "github.com/llir/llvm/ir/types"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// readShader reads what holds for the whole module. Text that says nothing is a fragment shader's Top IR.
func (r *reader) readShader() {
	m := r.module
	m.Stage, m.Env, m.Language, m.Version = types.Fragment, types.OpenGL, "GLSL", types.Desktop450
	for _, n := range r.list(gla.ShaderList) {
		level := slices.Index(gla.LevelNames[:], n.text(0))
		n.require(level >= 0, "%q is not a level", n.text(0))
		var known bool
		m.Stage, known = types.StageNamed(n.text(1))
		n.require(known, "%q is not a stage", n.text(1))
		m.Env, _ = types.EnvNamed(n.text(2))
		n.require(m.Env != types.AnyEnv, "%q is neither opengl nor vulkan", n.text(2))
		m.Version, known = types.ParseVersion(n.text(4))
		n.require(known, "%q is not a version of GLSL", n.text(4))
		m.Level, m.Language, m.FloatPrecision = ir.Level(level), n.text(3), n.precision(5)
	}
	for _, n := range r.list(gla.ExtensionsList) {
		for i := range n.Fields {
			n.require(n.text(i) == identifier(n.text(i)), "%q is not an extension's name", n.text(i))
			m.Extensions = append(m.Extensions, n.text(i))
		}
	}
	for i := range gla.Modes {
		for _, n := range r.list(gla.Modes[i].List) {
			numbers := make([]int, len(n.Fields))
			for j := range numbers {
				numbers[j] = n.number(j)
			}
			n.require(gla.Modes[i].Set(&m.Modes, numbers), "these are not the numbers that !%s takes", gla.Modes[i].List)
		}
	}
}

// The operands of a variable node.
const (
	variableName = iota
	variableRole
	variableProxy
	variableLayout
	variableAggregate
)

func (r *reader) readGlobals() {
	nodes := r.variableNodes()
	for _, n := range r.list(gla.StructsList) {
		proxy, ok := n.value(0).Type().(*ltypes.PointerType)
		n.require(ok, "operand 1 of the node should be a pointer")
		r.describe(proxy.ElemType, n.node(1), types.InheritedMajor, false)
	}
	for _, n := range r.list(gla.SpecsList) {
		r.spec(n)
	}
	for i, global := range r.text.Globals {
		if r.at = r.outline.globals[i]; r.specGlobals[global] == nil {
			r.globals[global] = r.global(global, nodes[global])
			r.module.Globals = append(r.module.Globals, r.globals[global])
		}
	}
	listed := func(name string, set func(*ir.Global)) {
		for _, n := range r.list(name) {
			if g := r.globals[proxyOf(n)]; g != nil {
				set(g)
			}
		}
	}
	listed(gla.InvariantList, func(g *ir.Global) { g.Flags |= types.Invariant })
	listed(gla.NoStaticUseList, func(g *ir.Global) { g.StaticUse = false })
}

func proxyOf(variable node) *lir.Global {
	return operandOf[*lir.Global](variable, variableProxy, "a global")
}

// variableNodes finds the node of each global, and notes the structs that they describe.
func (r *reader) variableNodes() map[*lir.Global]node {
	all := slices.Concat(r.list(gla.InputsList), r.list(gla.OutputsList), r.list(gla.UniformsList), r.list(gla.PrivatesList))
	for _, n := range r.list(gla.SharedList) {
		all = append(all, n.node(1))
	}
	nodes := make(map[*lir.Global]node, len(all))
	for _, n := range all {
		nodes[proxyOf(n)] = n
		if r.at = n.span; n.has(variableAggregate) {
			_, block, _ := gla.Role(n.number(variableRole)).Decode()
			_, q := readLayout(n.node(variableLayout), types.InheritedMajor)
			r.describe(proxyOf(n).ContentType, n.node(variableAggregate), q.Majorness, block)
		}
	}
	return nodes
}

// global reads a variable. One without a node is private, or whatever its address space holds.
func (r *reader) global(global *lir.Global, n node) *ir.Global {
	g := &ir.Global{Span: r.at, StaticUse: true, Space: types.Private}
	r.require(global.AddrSpace < ltypes.AddrSpace(gla.SpecSpace), "no variable lives in address space %d", uint64(global.AddrSpace))
	if n.Tuple == nil {
		g.Name, g.Type = cmp.Or(authorsName(global.GlobalName), "global"), r.memberType(global.ContentType, hint{})
	} else {
		var known bool
		g.Space, _, known = gla.Role(n.number(variableRole)).Decode()
		n.require(known, "%d is not a kind of variable", n.number(variableRole))
		g.Name = n.text(variableName)
		g.Type, g.Qualifiers = r.declared(global.ContentType, n.node(variableLayout), types.InheritedMajor)
	}
	if g.Space == types.Private {
		g.Space = gla.AddressSpace(global.AddrSpace).Space(types.Private)
	}
	r.require(g.Name != "" || g.Type.Block, "only a block can go without a name")
	r.require(g.IsBlock() || g.Space != types.Buffer && g.Space != types.PushConstant, "a %s variable must be a block, with metadata", g.Space)
	r.require(!g.IsBlock() || g.Space.IsInterface(), "a %s variable cannot be a block", g.Space)
	if g.IsBlock() {
		r.require(g.Type.Scalars() <= diag.MaxBlockScalars, "a block has more than %d scalars", diag.MaxBlockScalars)
	} else {
		r.requireValueType(g.Type)
	}
	r.unfold(memberCost * r.nested[g.Type.Innermost()])
	_, isZero := global.Init.(*constant.ZeroInitializer)
	if isConstant := g.Space == types.Uniform || g.Space == types.Private && g.Has(types.ReadOnly); global.Init != nil && (isConstant || !isZero) {
		r.require(g.Space == types.Private || g.Space == types.Uniform && !g.IsBlock(), "only a private variable or a plain uniform can have a first value")
		g.Init = r.constantOf(global.Init, g.Type)
	}
	return g
}

// The operands of a layout node that are not numbers, or not fixed.
const (
	layoutSampler = 3
	layoutExtras  = 9
)

func readLayout(n node, outer types.Majorness) (gla.Layout, types.Qualifiers) {
	l := gla.Layout{Type: gla.TypeLayout(n.number(0)), Precision: n.number(1), Location: n.number(2),
		Mode: n.number(4), Builtin: n.number(5), Binding: n.number(6), Mask: n.number(7), Offset: n.number(8)}
	if l.Type == gla.SamplerLayout {
		s := n.node(layoutSampler)
		l.Sampler = gla.Sampler{Code: s.number(0), Dimension: s.number(2), Arrayed: s.number(3) != 0, Shadow: s.number(4) != 0, Base: s.number(5)}
	}
	for i := layoutExtras; i < len(n.Fields); i += 2 {
		if n.text(i) != gla.TypeKey {
			l.Extras = append(l.Extras, gla.Extra{Key: n.text(i), Value: n.number(i + 1)})
		}
	}
	q, ok := l.Qualifiers(outer)
	n.require(ok, "the layout has an unknown qualifier, or a number out of range")
	return l, q
}

// declared returns the type and qualifiers of a variable or member with a layout node.
func (r *reader) declared(t ltypes.Type, n node, outer types.Majorness) (*types.Type, types.Qualifiers) {
	l, q := readLayout(n, outer)
	var h hint
	for i := layoutExtras; i < len(n.Fields); i += 2 {
		if n.text(i) == gla.TypeKey {
			h = r.readHint(n.node(i + 1))
		}
	}
	switch l.Type {
	case gla.RowMajorMatrix, gla.ColumnMajorMatrix:
		h.leaf = nil
	case gla.Unsigned:
		h.leaf = types.UintType
	case gla.AtomicUint:
		h.leaf = gla.CounterType()
	case gla.SamplerLayout:
		resource, _, _ := l.Sampler.Decode()
		h.leaf = types.OpaqueOf(resource)
	default:
		h.leaf = types.IntType
	}
	return r.memberType(t, h), q
}

// spec reads a specialisation constant's node, after those of its operands.
func (r *reader) spec(n node) *ir.Spec {
	if s := r.specs[n.Tuple]; s != nil {
		return s
	}
	defer r.nest()()
	defer func(at diag.Span) { r.at = at }(r.at)
	r.at = n.span
	value := n.value(1)
	global, isGlobal := value.(*lir.Global)
	if isGlobal {
		n.require(global.Init != nil, "a specialisation constant needs a default value")
		value = global.Init
	}
	op, known := ir.OpNamed(n.text(5))
	n.require(known && !op.Is(ir.Pinned), "a constant cannot be made by %q", n.text(5))
	n.require(isGlobal || op == ir.OpConst && n.number(4) < 0, "a specialisation constant, or what is computed from one, needs a global")
	s := &ir.Spec{Name: n.text(0), Default: r.constantOf(value, r.memberType(value.Type(), r.hintAt(n, 2))), Precision: n.precision(3),
		ID: types.Some(n.within(4, -1, math.MaxInt32)), Op: op, Imm: uint32(n.within(6, 0, math.MaxInt32)), Span: n.span}
	probe := ir.Value{Op: op, Imm: s.Imm, Type: s.Default.Type}
	for i := 7; i < len(n.Fields); i++ {
		arg := r.spec(n.node(i))
		s.Args, probe.Args = append(s.Args, arg), append(probe.Args, &ir.Value{Op: ir.OpSpec, Type: arg.Default.Type})
	}
	n.require(op == ir.OpConst && len(s.Args) == 0 || ir.InferType(&probe) == s.Default.Type, "the operands do not suit %q", op)
	if r.specs[n.Tuple] = s; isGlobal {
		r.specGlobals[global], r.module.Specs = s, append(r.module.Specs, s)
	}
	return s
}
