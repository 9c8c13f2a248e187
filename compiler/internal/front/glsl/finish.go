package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// finish does what only the whole shader allows: the checks that a linker makes, and implicit sizes.
func (c *checker) finish(source *pp.Result) {
	c.settleSizes()
	c.checkRecursion()
	c.checkOutputs()
	c.settleStrides()
	if slices.ContainsFunc(source.Pragmas, makesAllInvariant) {
		c.makeOutputsInvariant()
	}
	if !c.file.Broken {
		c.findEntry(source.Tokens[len(source.Tokens)-1].Span)
	}
	for _, f := range c.prototyped {
		// What never runs may call a function that is never defined.
		if f.Body == nil {
			f.Body, c.unit.Funcs = &tree.Block{}, append(c.unit.Funcs, &f.Func)
		}
	}
	c.blameUnsupportedExtensions(source)
}

func (c *checker) findEntry(end diag.Span) {
	at := slices.IndexFunc(c.functions[entryName], func(f *function) bool { return f.isDefined })
	if at < 0 {
		c.errorf(end, "this shader has no function main")
		return
	}
	entry := c.functions[entryName][at]
	c.unit.Entry = &entry.Func
	c.requireStage(entry.Span)
	c.checkModes(entry.Span)
	reached := map[*function]bool{}
	for pending := []*function{entry, &c.prologue}; len(pending) > 0; pending = pending[1:] {
		for _, call := range pending[0].calls {
			if reached[call.callee] {
				continue
			}
			if reached[call.callee], pending = true, append(pending, call.callee); !call.callee.isDefined {
				c.errorf(call.span, "'%s' is declared, but never defined", call.callee.Name)
			}
		}
	}
}

type visitState uint8

const (
	unvisited visitState = iota
	onPath
	visited
)

// checkRecursion searches the calls in depth, with its own stack since chains of them may be long.
func (c *checker) checkRecursion() {
	type frame struct {
		f    *function
		next int
	}
	var path []frame
	for _, root := range c.prototyped {
		if root.visit == unvisited {
			root.visit, path = onPath, append(path, frame{root, 0})
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if top.next == len(top.f.calls) {
				top.f.visit, path = visited, path[:len(path)-1]
				continue
			}
			call := top.f.calls[top.next]
			switch top.next++; call.callee.visit {
			case unvisited:
				call.callee.visit, path = onPath, append(path, frame{call.callee, 0})
			case onPath:
				c.errorf(call.span, "this call of '%s' is recursive, which GLSL does not allow", call.callee.Name)
			}
		}
	}
}

// checkOutputs finds the outputs that cannot be in one shader together.
func (c *checker) checkOutputs() {
	var colour, clipping *symbol
	var own []*symbol
	for _, s := range c.globals {
		switch g := s.Global; {
		case g.Space != types.Output:
		case g.Builtin == types.NotBuiltin && c.stage == types.Fragment:
			own = append(own, s)
		case !s.used:
		case g.Builtin == types.BuiltinFragColor || g.Builtin == types.BuiltinFragData:
			c.exclude(colour, s)
			colour = s
		case g.Builtin == types.BuiltinClipVertex || g.Builtin == types.BuiltinClipDistance:
			c.exclude(clipping, s)
			clipping = s
		}
	}
	for _, s := range own {
		if s.used {
			c.exclude(colour, s)
		}
		if len(own) > 1 && c.version.IsES() && !s.Global.Location.IsSet() {
			c.errorf(s.Span, "'%s' needs a location, since the shader has several outputs", s.Name)
		}
	}
}

func (c *checker) exclude(first, second *symbol) {
	if first != nil {
		c.errorf(second.Global.Span, "a shader cannot use both %s and %s", first.Name, second.Name)
	}
}

func makesAllInvariant(pragma pp.Pragma) bool {
	return slices.EqualFunc(pragma.Tokens, []string{"STDGL", "invariant", "(", "all", ")"}, func(token pp.Token, text string) bool {
		return token.Text == text || token.Kind.String() == text
	})
}

func (c *checker) makeOutputsInvariant() {
	for _, g := range c.module.Globals {
		switch {
		case g.Space != types.Output || c.stage == types.Fragment:
		case !g.IsBlock():
			g.Flags |= types.Invariant
		default:
			fields := g.Type.Innermost().Fields
			for i := range fields {
				fields[i].Flags |= types.Invariant
			}
		}
	}
}
