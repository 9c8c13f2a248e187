package glsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// callSite is a call whose arguments are checked, but not yet read or converted.
type callSite struct {
	*syntax.Call
	name  syntax.Name
	args  []tree.Expr
	types []*types.Type
}

func (c *checker) call(x *syntax.Call) tree.Expr {
	if method, isMethod := x.Callee.(*syntax.Field); isMethod {
		return c.arrayLength(method, x)
	}
	if t := c.constructedType(x.Callee); t != nil {
		return c.constructor(t, x)
	}
	callee, isName := x.Callee.(*syntax.Ident)
	if !isName {
		if !isBad(c.expr(x.Callee)) {
			c.errorf(x.Callee.Extent(), "only a function or a type can be called")
		}
		return bad
	}
	site := callSite{x, syntax.Name{Text: callee.Text, Span: callee.Span}, c.exprs.List(len(x.Args)), c.typeLists.List(len(x.Args))}
	for i, arg := range x.Args {
		site.args[i] = c.expr(arg)
		site.types[i] = typeOf(site.args[i])
	}
	s := c.visible[callee.Text]
	// GLSL 1.10 keeps functions and variables apart.
	if s != nil && s.kind != functionSymbol && c.version.Number != 110 {
		c.outline.use(callee.Span, s)
		return c.fail(callee.Span, "'%s' is not a function here", callee.Text)
	}
	return c.resolve(&site)
}

// resolve chooses among the user's functions and the built-in ones. The user's win unless a built-in fits better.
func (c *checker) resolve(site *callSite) tree.Expr {
	own, builtin := c.functions[site.name.Text], c.builtinOverloads(site.name.Text)
	if len(own)+len(builtin) == 0 {
		c.undeclared(site.name, "function")
		return bad
	}
	if slices.Contains(site.types, invalid) || slices.ContainsFunc(own, (*function).isFaulty) {
		return bad
	}
	f, outcome := builtins.Resolve(own, site.types, c.target)
	if outcome == builtins.Found && takesExactly(f.params, site.types) {
		return c.callFunction(site, f)
	}
	b, builtinOutcome := builtins.Resolve(builtin, site.types, c.target)
	switch {
	case builtinOutcome == builtins.Found && (outcome == builtins.NoMatch || takesExactly(b.Params, site.types)):
		return c.callBuiltin(site, b)
	case outcome == builtins.Found:
		return c.callFunction(site, f)
	case outcome == builtins.Ambiguous || builtinOutcome == builtins.Ambiguous:
		return c.fail(site.name.Span, "the call %s is ambiguous: its arguments convert to those of several overloads", site.String())
	}
	c.noOverload(site, own, builtin)
	return bad
}

// builtinOverloads remembers the overloads of a name until an #extension may have changed them.
func (c *checker) builtinOverloads(name string) []*builtins.Function {
	if c.overloads == nil || c.overloadsFor != c.target.Extensions {
		c.overloads, c.overloadsFor = map[string][]*builtins.Function{}, c.target.Extensions
	}
	found, known := c.overloads[name]
	if !known {
		found = c.target.Overloads(name)
		c.overloads[name] = found
	}
	return found
}

func takesExactly(params []builtins.Param, args []*types.Type) bool {
	return slices.EqualFunc(params, args, func(p builtins.Param, t *types.Type) bool { return p.Type == t })
}

func (s *callSite) String() string {
	names := make([]string, len(s.types))
	for i, t := range s.types {
		names[i] = t.String()
	}
	return s.name.Text + "(" + strings.Join(names, ", ") + ")"
}

// passArguments reads, converts or checks as a place each argument, and reports whether all are sound.
func (c *checker) passArguments(site *callSite, params []builtins.Param) bool {
	for i, param := range params {
		arg, span := site.args[i], site.Args[i].Extent()
		if param.Marks&(builtins.Out|builtins.Memory) == 0 {
			arg = c.read(arg, span)
		}
		switch {
		case isBad(arg):
		case param.Marks&(builtins.Out|builtins.InOut|builtins.Memory) == 0:
			arg = c.converted(arg, param.Type)
		case !c.checkWritable(arg, span):
			arg = bad
		}
		site.args[i] = arg
	}
	return !slices.ContainsFunc(site.args, isBad)
}

func (c *checker) callFunction(site *callSite, f *function) tree.Expr {
	c.outline.useFunction(site.name.Span, f)
	if !c.passArguments(site, f.params) {
		return bad
	}
	for i, arg := range site.args {
		if typeOf(arg).HasOpaque() {
			c.checkHandleArgument(arg, f.declared[i], site.Args[i].Extent())
		}
		inherit(arg, f.declared[i].Precision)
	}
	c.body.function.calls = append(c.body.function.calls, call{f, site.name.Span})
	return &tree.Call{Node: tree.Node{Type: f.Result, Precision: f.Precision, Span: site.Span}, Func: &f.Func, Args: site.args}
}

func (c *checker) checkHandleArgument(arg tree.Expr, param *symbol, span diag.Span) {
	if _, isCombined := arg.(*tree.Operation); isCombined {
		c.errorf(span, "a sampler's constructor can only be the argument of a built-in function")
	}
	if c.memoryOf(arg)&^param.memory&^types.Restrict != 0 {
		c.errorf(span, "this image has memory qualifiers that the parameter lacks")
	}
}
