package glsl

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// declared is one variable on its way to a symbol.
type declared struct {
	qualifiers
	name  syntax.Name
	typ   *types.Type
	space types.Space
	// init is nil without an initialiser.
	init tree.Expr
	// isMember marks a member of a block.
	isMember bool
}

func (c *checker) variableDeclaration(list []tree.Stmt, decl *syntax.VarDecl) []tree.Stmt {
	shared := declared{qualifiers: c.qualifiersOf(decl.Qualifiers), space: types.Function}
	if c.isGlobalScope() {
		shared.space = c.spaceOf(&shared.qualifiers)
	} else {
		c.allowOnly(&shared.qualifiers, wordOf(syntax.Const)|valueWords, "a local variable")
	}
	base := c.typeOf(&decl.Type)
	if len(decl.Declarators) == 0 {
		c.emptyDeclaration(&shared, base, decl.Span)
		return list
	}
	shared.Precision = c.declaredPrecision(shared.Precision, base, decl.Type.Name.Span)
	for i := range decl.Declarators {
		declarator, d := &decl.Declarators[i], shared
		d.name, d.typ = declarator.Name, c.arrayOf(base, declarator.Sizes)
		if c.isGlobalScope() && isBuiltinName(d.name.Text) && declarator.Init == nil && c.redeclareBuiltin(&d) {
			continue
		}
		c.applyLayout(&d.qualifiers, d.site())
		d.typ = c.checkValueType(d.typ, d.name)
		if declarator.Init != nil {
			d.init = c.initialiser(&d, declarator.Init)
		}
		list = c.variable(list, &d)
	}
	return list
}

func (d *declared) site() site {
	switch {
	case d.space == types.Private && d.says(syntax.Const):
		return onConstant
	case d.space >= types.Input && d.space <= types.Uniform:
		return onInput << (d.space - types.Input)
	}
	return onOther
}

// emptyDeclaration has a type and no variables. For atomic_uint it sets the next counter's offset.
func (c *checker) emptyDeclaration(d *declared, t *types.Type, span diag.Span) {
	if c.version.IsES() {
		c.requireSized(t, span)
	}
	c.applyLayout(&d.qualifiers, d.site())
	if isOpaque(t, types.Counter) && d.Binding.IsSet() && d.Offset.IsSet() {
		c.counterBuffer(d.Binding).next = d.Offset.Value()
	}
}

// variable declares a variable or constant, and appends what must run to initialise it.
func (c *checker) variable(list []tree.Stmt, d *declared) []tree.Stmt {
	if d.typ.HasOpaque() && d.space != types.Uniform {
		c.errorf(d.name.Span, "a variable of type %s must be a uniform or a parameter", d.typ)
	}
	if c.isGlobalScope() {
		c.checkGlobal(d)
	}
	if d.says(syntax.Const) && c.constant(d) {
		return list
	}
	if earlier := c.inThisScope(d.name.Text); earlier != nil && d.init == nil && c.resizeArray(earlier, d) {
		return list
	}
	s := c.symbolFor(d, variableSymbol)
	s.restsOnSpecs = s.isConst && c.restsOnSpecs(d.init)
	if c.isGlobalScope() {
		return c.globalVariable(list, s, d)
	}
	c.declare(s)
	c.trackSize(s)
	if s.isConst || s.growing != nil {
		c.variables[&s.Var] = s
	}
	return append(list, c.declares.New(tree.Declare{At: tree.At{Span: d.span()}, Var: &s.Var, Init: d.init}))
}

// span runs from the name to the end of the initialiser.
func (d *declared) span() diag.Span {
	if d.init == nil {
		return d.name.Span
	}
	return d.name.Span.To(d.init.Info().Span)
}

// constant declares a const variable whose value is known. It leaves one that is computed at run time.
func (c *checker) constant(d *declared) bool {
	s := c.symbolFor(d, constantSymbol)
	node := tree.Node{Type: d.typ, Precision: d.Precision}
	switch {
	case d.init == nil:
		c.errorf(d.name.Span, "the constant '%s' needs a value", d.name.Text)
		s.value = bad
	case isBad(d.init):
		s.value = bad
	case d.constantID.IsSet():
		s.value = c.specialisationConstant(d)
	case constantOf(d.init) != nil:
		s.value = &tree.Const{Node: node, Value: constantOf(d.init), Name: d.name.Text}
	default:
		spec := c.specOf(d.init)
		if spec == nil {
			c.checkRunTimeConstant(d)
			return false
		}
		if c.isGlobalScope() && spec.Name == "" && !spec.ID.IsSet() {
			spec.Name, spec.Precision = d.name.Text, d.Precision
		}
		s.value = &tree.SpecConst{Node: node, Spec: spec}
	}
	c.declare(s)
	return true
}

func (c *checker) checkRunTimeConstant(d *declared) {
	if !c.restsOnSpecs(d.init) && (c.isGlobalScope() || !c.has(pack420)) {
		c.errorf(d.init.Info().Span, "the value of the constant '%s' is not a constant expression", d.name.Text).
			Note("it can use literals, other constants, and built-in functions of those")
	}
}

func (c *checker) globalVariable(list []tree.Stmt, s *symbol, d *declared) []tree.Stmt {
	c.addGlobal(s, d.space, d.Qualifiers)
	c.declare(s)
	c.keep(s)
	c.trackSize(s)
	c.placeVariable(s)
	if d.init == nil || isBad(d.init) {
		return list
	}
	span := d.init.Info().Span
	if s.Global.Init = constantOf(d.init); s.Global.Init != nil {
		return list
	}
	switch {
	case d.space == types.Uniform:
		c.errorf(span, "a uniform's initialiser must be a constant expression")
	case !c.version.IsES() || s.isConst || c.restsOnSpecs(d.init):
	case c.version == types.ES100:
		// WebGL 1 lets this pass, and many shaders count on it.
		c.errors.Warnf(span, "a global variable's initialiser should be a constant expression")
	default:
		c.errorf(span, "a global variable's initialiser must be a constant expression in GLSL ES").Note("assign it at the start of main")
	}
	assign := &tree.Assign{Node: tree.Node{Type: s.Type, Precision: s.Precision, Span: d.span()}, Target: c.reference(s, s.Span), Value: d.init}
	return append(list, &tree.Evaluate{At: tree.At{Span: assign.Span}, X: assign})
}

// addGlobal makes a symbol a global variable. It joins the module once it is kept.
func (c *checker) addGlobal(s *symbol, space types.Space, q types.Qualifiers) {
	s.Global = &ir.Global{Name: s.Name, Type: s.Type, Space: space, Qualifiers: q, Span: s.Span}
	c.variables[&s.Var] = s
}

func (c *checker) keep(s *symbol) {
	if !s.kept {
		s.kept = true
		c.globals, c.module.Globals = append(c.globals, s), append(c.module.Globals, s.Global)
	}
}
