package glsl

import (
	"slices"

	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/types"
)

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
