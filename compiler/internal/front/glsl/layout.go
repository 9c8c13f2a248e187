package glsl

import (
	"math/bits"

	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// site is a set of the kinds of declaration that may have a layout.
type site uint32

const (
	onInput site = 1 << iota
	onOutput
	onUniform
	onConstant
	onInputBlock
	onOutputBlock
	onUniformBlock
	onBufferBlock
	onInputMember
	onOutputMember
	onStoredMember
	onInputs
	onOutputs
	onUniformBlocks
	onBufferBlocks
	onFragCoord
	onFragDepth
	// onOther takes no layout.
	onOther

	onVaryings     = onInput | onOutput | onInputBlock | onOutputBlock | onInputMember | onOutputMember
	onResources    = onUniform | onUniformBlock | onBufferBlock
	onStoredBlocks = onUniformBlock | onBufferBlock | onUniformBlocks | onBufferBlocks
	onAnyOutput    = onOutput | onOutputBlock | onOutputMember | onOutputs
)

var siteNames = [...]string{"an input", "an output", "a uniform variable", "a constant", "an input block", "an output block",
	"a uniform block", "a buffer block", "an input block's member", "an output block's member", "a member of a uniform or buffer block",
	"'in' alone", "'out' alone", "'uniform' alone", "'buffer' alone", "gl_FragCoord", "gl_FragDepth", "this declaration"}

func (s site) String() string { return siteNames[bits.TrailingZeros32(uint32(s))] }

// layout is where layout qualifiers leave their values.
type layout struct {
	*qualifiers
	// modes are those that concern the whole stage. Either primitive is left in InputPrimitive.
	modes ir.Modes
}

// applyLayout reads the layout qualifiers of a declaration into q, and returns the stage's modes among them.
func (c *checker) applyLayout(q *qualifiers, where site) ir.Modes {
	if q.words&layoutWord == 0 {
		return ir.Modes{}
	}
	copied := *q
	l := layout{qualifiers: &copied}
	for _, qualifier := range q.list {
		for _, item := range qualifier.Layout {
			c.layoutItem(&l, item, where)
		}
	}
	*q = copied
	return l.modes
}

func (c *checker) layoutItem(l *layout, item syntax.LayoutItem, where site) {
	name, span := item.Name.Text, item.Name.Span
	rule := layoutRuleNamed(name)
	if rule == nil {
		suggest(c.errorf(span, "unknown layout qualifier '%s'", name), name, LayoutNames)
		return
	}
	value, ok := c.layoutValue(rule, item)
	switch {
	case !ok:
	case rule.vulkan && c.module.Env != types.Vulkan:
		// OpenGL has one set, so naming it does no harm.
		if rule.name != "set" || value != 0 {
			c.errorf(span, "'%s' is only for Vulkan", name)
		}
	case rule.stages != 0 && rule.stages&(1<<c.stage) == 0:
		c.errorf(span, "'%s' does not apply to a %s shader", name, c.stage)
	case rule.sites&where == 0:
		c.errorf(span, "'%s' does not apply to %s", name, where)
	case c.require(span, "'"+name+"'", c.layoutFeature(rule, where)):
		rule.set(l, value)
	}
}

// layoutFeature refines a rule's feature for the qualifiers that reached different sites in different versions.
func (c *checker) layoutFeature(rule *layoutRule, where site) feature {
	switch {
	case rule.name == "location" && where&(onInputMember|onOutputMember) != 0:
		return memberLocations
	case rule.name == "location" && where&(onInputBlock|onOutputBlock) != 0 && c.module.Env != types.Vulkan:
		return blockLocations
	case rule.name == "location" && where == onUniform:
		return uniformLocations
	case rule.name == "location" && (where == onInput && c.stage == types.Vertex || where == onOutput && c.stage == types.Fragment):
		return attributeLocations
	case rule.name == "offset" && where == onUniform:
		return counterOffsets
	case (rule.name == "offset" || rule.name == "align" || rule.name == "std430") && c.module.Env == types.Vulkan:
		return always
	}
	return rule.needs
}

func (c *checker) layoutValue(rule *layoutRule, item syntax.LayoutItem) (int, bool) {
	name := item.Name
	switch takesValue := rule.most > 0; {
	case takesValue && item.Value == nil:
		c.errorf(name.Span, "'%s' needs a value", name.Text).Note("write '%s = %d'", name.Text, rule.least)
		return 0, false
	case !takesValue && item.Value != nil:
		c.errorf(name.Span, "'%s' takes no value", name.Text)
		return 0, false
	case !takesValue:
		return 0, true
	}
	e, span := c.value(item.Value), item.Value.Extent()
	switch value := constantOf(e); {
	case isBad(e):
	case value == nil || !isIndexType(value.Type):
		c.errorf(span, "the value of '%s' must be a constant integer", name.Text)
	case value.Int(0) < int64(rule.least) || value.Int(0) > int64(rule.most):
		c.errorf(span, "'%s' must be from %d to %d, not %d", name.Text, rule.least, rule.most, value.Int(0))
	default:
		if _, isLiteral := item.Value.(*syntax.Literal); !isLiteral && c.module.Env != types.Vulkan {
			c.require(span, "an expression in a layout", enhancedLayouts)
		}
		return int(value.Int(0)), true
	}
	return 0, false
}
