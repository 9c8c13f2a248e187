package llvm

import (
	"cmp"
	"slices"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	ltypes "github.com/llir/llvm/ir/types"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Global variables, and the variable nodes that describe them.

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
		r.at = r.outline.globals[i]
		if r.specGlobals[global] == nil {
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
		r.at = n.span
		if n.has(variableAggregate) {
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
	r.checkGlobal(g)
	r.checkBuiltins(g)
	_, isZero := global.Init.(*constant.ZeroInitializer)
	isConstant := g.Space == types.Uniform || g.Space == types.Private && g.Has(types.ReadOnly)
	if global.Init != nil && (isConstant || !isZero) {
		r.require(g.Space == types.Private || g.Space == types.Uniform && !g.IsBlock(), "only a private variable or a plain uniform can have a first value")
		g.Init = r.constantOf(global.Init, g.Type)
	}
	return g
}

// checkGlobal refuses a type that is too large, or that the variable's space cannot hold.
func (r *reader) checkGlobal(g *ir.Global) {
	r.require(g.Name != "" || g.Type.Block, "only a block can go without a name")
	r.require(g.IsBlock() || g.Space != types.Buffer && g.Space != types.PushConstant, "a %s variable must be a block, with metadata", g.Space)
	r.require(!g.IsBlock() || g.Space.IsInterface(), "a %s variable cannot be a block", g.Space)
	if g.IsBlock() {
		r.require(g.Type.Scalars() <= diag.MaxBlockScalars, "a block has more than %d scalars", diag.MaxBlockScalars)
	} else {
		r.requireValueType(g.Type)
	}
	if g.Space.IsInterface() {
		r.unfold(memberCost * r.nested[g.Type.Innermost()])
	} else {
		r.unfold(g.Type.Scalars())
	}
}
