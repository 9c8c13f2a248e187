package glsl

import (
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/types"
)

// spaceOf returns the space that a global declaration's storage qualifier names.
func (c *checker) spaceOf(q *qualifiers) types.Space {
	if q.words&storageWords&^wordOf(syntax.Const) == 0 {
		return types.Private
	}
	if q.says(syntax.In) {
		c.allowOnly(q, ^wordOf(syntax.Const), "an input")
	}
	item := q.first(storageWords &^ wordOf(syntax.Const))
	switch item.Keyword {
	case syntax.Uniform:
		return types.Uniform
	case syntax.Buffer:
		return types.Buffer
	case syntax.Shared:
		if c.stage != types.Compute {
			c.errorf(item.Span, "only a compute shader has shared variables")
		}
		return types.Shared
	case syntax.Attribute, syntax.Varying:
		return c.classicSpace(item)
	}
	if item.Keyword == syntax.InOut || q.says(syntax.In) && q.says(syntax.Out) {
		c.errorf(item.Span, "only a parameter can be both in and out")
	} else if !c.has(inAndOut) {
		c.require(item.Span, "'"+item.Keyword.String()+"' on a global variable", inAndOut)
	}
	if item.Keyword == syntax.In {
		return types.Input
	}
	return types.Output
}

// classicSpace returns the space of an attribute or a varying.
func (c *checker) classicSpace(item *syntax.Qualifier) types.Space {
	switch {
	case c.version.AtLeast(420, 300) && c.version.Profile != types.Compatibility:
		c.errorf(item.Span, "'%s' is gone from %s", item.Keyword, c.version.Title()).Note("write 'in' or 'out'")
	case c.stage != types.Vertex && (item.Keyword == syntax.Attribute || c.stage != types.Fragment):
		c.errorf(item.Span, "a %s shader has no '%s' variables", c.stage, item.Keyword)
	}
	if item.Keyword == syntax.Varying && c.stage == types.Vertex {
		return types.Output
	}
	return types.Input
}
