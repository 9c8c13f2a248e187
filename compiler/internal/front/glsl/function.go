package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

const entryName = "main"

// function is one overload of a user's function.
type function struct {
	tree.Func
	// params are the parameters as overloading sees them, and declared as the body does.
	params   []builtins.Param
	declared []*symbol
	calls    []call
	// hasPrototype and isDefined say which declarations were seen.
	hasPrototype, isDefined bool
	visit                   visitState
}

type call struct {
	callee *function
	span   diag.Span
}

// Parameters makes a function a candidate for overloading.
func (f *function) Parameters() []builtins.Param { return f.params }

// String returns the prototype.
func (f *function) String() string {
	return (&builtins.Function{Name: f.Name, Result: f.Result, Params: f.params}).String()
}

func (f *function) isFaulty() bool {
	return slices.ContainsFunc(f.params, func(p builtins.Param) bool { return p.Type == invalid })
}

func (f *function) paramTypes() []*types.Type {
	list := make([]*types.Type, len(f.params))
	for i, param := range f.params {
		list[i] = param.Type
	}
	return list
}

func (c *checker) functionDeclaration(decl *syntax.FuncDecl) {
	if !c.isGlobalScope() {
		if decl.Body != nil {
			c.errorf(decl.Name.Span, "a function cannot be defined inside another")
			return
		}
		c.require(decl.Name.Span, "a prototype inside a function", localPrototypes)
	}
	written := c.signature(decl)
	if written.Name == entryName && (len(written.params) > 0 || written.Result != types.VoidType) {
		c.errorf(written.Span, "main must take no parameters and return void")
	}
	f := c.declareFunction(written, decl.Body != nil)
	if decl.Body != nil {
		c.functionBody(f, decl.Body)
	}
}

func (c *checker) signature(decl *syntax.FuncDecl) *function {
	q := c.qualifiersOf(decl.Qualifiers)
	c.allowOnly(&q, valueWords, "a function's result")
	result, span := c.typeOf(&decl.Result), decl.Result.Name.Span
	if result != types.VoidType {
		result = c.requireSized(c.checkValueType(result, decl.Name), span)
	}
	if result.HasOpaque() {
		c.errorf(span, "a function cannot return %s", result)
	} else if !c.has(arrayValues) && !isArray(result) && result.Contains(isArray) {
		c.require(span, "returning an array", arrayValues)
	}
	f := &function{Func: tree.Func{Name: decl.Name.Text, Result: result, Span: decl.Name.Span,
		Precision: c.declaredPrecision(q.Precision, result, span), Precise: q.Has(types.Precise)}}
	count := len(decl.Params)
	f.params, f.declared, f.Params = make([]builtins.Param, count), make([]*symbol, count), make([]*tree.Var, count)
	for i := range decl.Params {
		s := c.parameter(&decl.Params[i])
		marks := [...]builtins.Marks{tree.Out: builtins.Out, tree.InOut: builtins.InOut}[s.Passing]
		f.params[i], f.declared[i], f.Params[i] = builtins.Param{Name: s.Name, Type: s.Type, Marks: marks}, s, &s.Var
	}
	return f
}

func (c *checker) parameter(param *syntax.Param) *symbol {
	d := declared{qualifiers: c.qualifiersOf(param.Qualifiers), name: param.Name}
	if d.name.Text == "" {
		d.name.Span = param.Type.Name.Span
	}
	d.typ = c.requireSized(c.checkValueType(c.arrayOf(c.typeOf(&param.Type), param.Sizes), d.name), d.name.Span)
	if !isOpaque(d.typ, types.Image) {
		c.ignore(&d.qualifiers, memoryWords, "a parameter that is no image")
	}
	c.allowOnly(&d.qualifiers, passingWords|wordOf(syntax.Const)|valueWords|memoryWords, "a parameter")
	d.Precision = c.declaredPrecision(d.Precision, d.typ, param.Type.Name.Span)
	s := c.symbolFor(&d, variableSymbol)
	switch {
	case d.says(syntax.InOut), d.says(syntax.In) && d.says(syntax.Out):
		s.Passing = tree.InOut
	case d.says(syntax.Out):
		s.Passing = tree.Out
	}
	if s.Passing != tree.In && d.typ.HasOpaque() {
		c.errorf(d.name.Span, "a parameter of type %s cannot be an output", d.typ)
	}
	if s.isConst || s.memory != 0 {
		c.variables[&s.Var] = s
	}
	return s
}

// declareFunction returns the one function that a prototype and its definition share.
func (c *checker) declareFunction(written *function, defines bool) *function {
	c.bindFunctionName(written)
	overloads, paramTypes := c.functions[written.Name], written.paramTypes()
	c.checkAgainstBuiltins(written, paramTypes)
	at := slices.IndexFunc(overloads, func(f *function) bool { return takesExactly(f.params, paramTypes) })
	if at < 0 && len(overloads) == diag.MaxOverloads {
		c.errorf(written.Span, "a function may have at most %d overloads", diag.MaxOverloads)
		return written
	}
	f := written
	if at < 0 {
		c.functions[f.Name], c.prototyped = append(overloads, f), append(c.prototyped, f)
	} else if f = overloads[at]; !c.checkRedeclaration(f, written, defines) {
		return written
	}
	if defines {
		f.Func, f.params, f.declared, f.isDefined = written.Func, written.params, written.declared, true
	} else {
		f.hasPrototype = true
	}
	c.outline.declareFunction(f, written.Span)
	return f
}

func (c *checker) bindFunctionName(f *function) {
	switch s := c.inThisScope(f.Name); {
	case s != nil && s.kind == functionSymbol:
	case c.version.Number == 110 && (s == nil || s.kind != structSymbol):
		c.checkName(f.Name, f.Span)
	default:
		c.declare(&symbol{kind: functionSymbol, Var: tree.Var{Name: f.Name, Type: f.Result, Span: f.Span}})
	}
}

func (c *checker) checkAgainstBuiltins(f *function, paramTypes []*types.Type) {
	if !c.version.IsES() {
		return
	}
	for _, builtin := range c.builtinOverloads(f.Name) {
		if c.version.Number >= 300 || takesExactly(builtin.Params, paramTypes) {
			c.errorf(f.Span, "'%s' is a built-in function of %s, and cannot be declared again", f.Name, c.version.Title()).
				Note("give yours another name")
			return
		}
	}
}

// checkRedeclaration reports whether a second declaration of a function agrees with the first.
func (c *checker) checkRedeclaration(first, second *function, defines bool) bool {
	differs := func(a, b *symbol) bool { return a.Passing != b.Passing || a.isConst != b.isConst }
	switch span := second.Span; {
	case first.isFaulty() || first.Result == invalid || second.Result == invalid:
	case first.Result != second.Result:
		c.errorf(span, "'%s' was declared with these parameters to return %s", first.Name, first.Result)
	case defines && first.isDefined:
		c.errorf(span, "'%s' is already defined with these parameters", first.Name)
	case !defines && first.hasPrototype && c.version == types.ES100:
		c.errorf(span, "in GLSL ES 1.00, a function can have only one prototype")
	case slices.EqualFunc(first.declared, second.declared, func(a, b *symbol) bool { return !differs(a, b) && a.Precision == b.Precision }):
		return true
	default:
		c.errorf(span, "the parameters of '%s' were declared with other qualifiers", first.Name)
	}
	// The mistake is reported, so the lack of a body need not be.
	first.isDefined = first.isDefined || defines
	return false
}

func (c *checker) functionBody(f *function, body *syntax.Block) {
	c.body = bodyState{function: f}
	scope := c.openScope()
	for _, param := range f.declared {
		if param.Name != "" {
			c.declare(param)
		}
	}
	// Only in ES 1.00 may a local variable hide a parameter.
	if c.version == types.ES100 {
		f.Body = c.block(body)
	} else {
		f.Body = c.statements(body)
	}
	c.closeScope(scope, body.Span)
	if f.Result != types.VoidType && f.Result != invalid && !c.body.hasReturned && !c.file.Broken && f.Name != entryName {
		c.errorf(f.Span, "'%s' must return %s, and has no return statement", f.Name, f.Result)
	}
	c.unit.Funcs = append(c.unit.Funcs, &f.Func)
	c.body = bodyState{function: &c.prologue}
}
