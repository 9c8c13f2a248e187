package glsl

import (
	"fmt"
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
	// few holds types, for most calls.
	few [4]*types.Type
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
	site := &callSite{Call: x, name: syntax.Name{Text: callee.Text, Span: callee.Span}, args: make([]tree.Expr, len(x.Args))}
	site.types = site.few[:0]
	for i, arg := range x.Args {
		site.args[i] = c.expr(arg)
		site.types = append(site.types, typeOf(site.args[i]))
	}
	s := c.visible[callee.Text]
	// GLSL 1.10 keeps functions and variables apart.
	if s != nil && s.kind != functionSymbol && c.version.Number != 110 {
		c.outline.use(callee.Span, s)
		return c.fail(callee.Span, "'%s' is not a function here", callee.Text)
	}
	return c.resolve(site)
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
		return c.fail(site.name.Span, "the call %s is ambiguous: its arguments convert to those of several overloads", site)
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

// noOverload explains a call that nothing takes.
func (c *checker) noOverload(site *callSite, own []*function, builtin []*builtins.Function) {
	span := site.name.Span
	for _, f := range builtins.Overloads(site.name.Text) {
		if takesExactly(f.Params, site.types) && f.Availability.Hint(c.target) != "" {
			c.errorf(span, "%s needs %s", site, f.Availability.Hint(c.target)).
				Note("this is a %s shader in %s", c.stage, languageName(c.version))
			return
		}
	}
	if c.file.MayBeLost(site.name) && len(own) > 0 {
		return
	}
	d := c.errorf(span, "there is no function %s", site)
	var candidates []candidate
	for _, f := range own {
		candidates = append(candidates, f)
	}
	for _, f := range builtin {
		candidates = append(candidates, f)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return site.misfits(a.Parameters()) - site.misfits(b.Parameters()) })
	c.hintArgument(d, site, candidates[0].Parameters())
	const shown = 3
	for _, f := range candidates[:min(shown, len(candidates))] {
		d.Note("there is %s", f)
	}
}

type candidate interface {
	builtins.Candidate
	fmt.Stringer
}

// misfits scores how badly the arguments suit parameters. A wrong kind of the right shape counts least.
func (s *callSite) misfits(params []builtins.Param) int {
	score := 4 * max(len(params)-len(s.types), len(s.types)-len(params))
	for i, t := range s.types[:min(len(params), len(s.types))] {
		switch to := params[i].Type; {
		case t == to:
		case t.IsNumeric() && to.IsNumeric() && t.WithScalar(to.Scalar) == to && t.Scalar < to.Scalar:
			score++
		default:
			score += 3
		}
	}
	return score
}

func (c *checker) hintArgument(d *diag.Diagnostic, site *callSite, params []builtins.Param) {
	for i := 0; len(params) == len(site.types) && i < len(params); i++ {
		if from, to := site.types[i], params[i].Type; !c.target.Converts(from, to) {
			d.Underline(site.Args[i].Extent())
			if from.IsNumeric() && to.IsNumeric() {
				c.hintConversion(d, site.args[i], to)
			}
			return
		}
	}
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
