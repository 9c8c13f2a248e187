package hlsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file sorts the variables outside functions by kind, and declares the static ones.

func (c *checker) addGlobal(name string, t *types.Type, space types.Space, span diag.Span) *tree.Var {
	g := &ir.Global{Name: name, Type: t, Space: space, Span: span}
	c.unit.Module.Globals = append(c.unit.Module.Globals, g)
	return &tree.Var{Name: name, Type: t, Global: g, Span: span}
}

// removeGlobal looks from the end, where g nearly always is.
func (c *checker) removeGlobal(g *ir.Global) {
	module := c.unit.Module
	for i, other := range slices.Backward(module.Globals) {
		if other == g {
			module.Globals = slices.Delete(module.Globals, i, i+1)
			return
		}
	}
}

// global declares a variable outside any function. Unless it says otherwise, it is a uniform.
func (c *checker) global(d declarator) {
	switch class := c.complete(d.t, d.name.Span).innermost().class; {
	case d.constantID.IsSet():
		c.specConstant(&d)
	case d.is(static|groupShared) || class == stringClass || d.is(constant) && !d.is(uniform) && c.at(preprocess.Assign):
		c.privateGlobal(&d)
	case class == streamClass:
		c.fail(d.name.Span, "a stream can only be a parameter")
	case class == bufferClass:
		c.declare(d.name, c.bufferVariable(&d))
	case class == constantsClass || d.is(pushConstant):
		c.declare(d.name, c.constantsVariable(&d))
	case d.t.ir.HasOpaque():
		c.skipSamplerState()
		c.declare(d.name, c.resources(&d))
	default:
		c.declare(d.name, c.addMember(c.looseBlock(), d))
	}
}

func (c *checker) privateGlobal(d *declarator) {
	value, initialised := c.guardedInitialiser(d)
	if c.declareConstant(d, value) {
		return
	}
	if initialised && d.t.innermost().class == bufferClass {
		if saves := c.declareAlias(d, value); len(saves.Stmts) > 0 {
			c.errors.Errorf(value.span, "a static buffer must be chosen by a constant")
		}
		return
	}
	c.requireVariableType(d)
	v := c.addGlobal(c.qualified(d.name), d.t.ir, types.Private, d.name.Span)
	v.Global.Flags = d.Flags & types.Precise
	if d.is(groupShared) {
		c.sharedGlobal(d, v, initialised)
		return
	}
	c.declareVariable(d, v)
	if v.Global.Init = value.constant(); initialised && v.Global.Init == nil {
		b := c.builderAt(c.since(d.name.Span))
		c.unit.Init = append(c.unit.Init, b.statement(b.store(b.ref(v, d.t, true), value)))
	}
}

// sharedGlobal stays private in another stage, whose entry point then must not reach it.
func (c *checker) sharedGlobal(d *declarator, v *tree.Var, initialised bool) {
	if !d.t.isData() {
		c.errors.Errorf(d.name.Span, "groupshared memory holds numbers, not %s", d.t)
	}
	if initialised {
		c.errors.Warnf(d.name.Span, "groupshared memory is not initialised")
	}
	if c.stage == types.Compute {
		v.Global.Space = types.Shared
	}
	v.Space = types.Shared
	t := d.t
	c.declare(d.name, func(b *builder) operand {
		b.restrict("groupshared memory", types.Compute)
		return b.ref(v, t, true)
	})
}

// skipSamplerState passes the settings that an effect file gives a sampler, which are the host's to apply.
func (c *checker) skipSamplerState() {
	if c.at(preprocess.Assign) && c.ahead(1).Text == "sampler_state" {
		c.next += 2
	}
	if c.at(preprocess.LBrace) {
		c.skipBracketed()
	}
}

func (c *checker) finishGlobals() {
	if c.loose != nil {
		c.finishBlock(c.loose)
	}
	c.bindCounters()
}
