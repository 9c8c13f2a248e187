package hlsl

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

func (c *checker) addGlobal(name string, t *types.Type, space types.Space, span diag.Span) *tree.Var {
	g := &ir.Global{Name: name, Type: t, Space: space, Span: span}
	c.unit.Module.Globals = append(c.unit.Module.Globals, g)
	return &tree.Var{Name: name, Type: t, Global: g, Span: span}
}

func (c *checker) removeGlobal(g *ir.Global) {
	c.unit.Module.Globals = slices.DeleteFunc(c.unit.Module.Globals, func(other *ir.Global) bool { return other == g })
}

// global declares a variable outside any function. Unless it says otherwise, it is a uniform.
func (c *checker) global(d declarator) {
	switch class := d.t.innermost().class; {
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
		c.declare(d.name, c.resources(d))
	default:
		c.declare(d.name, c.addMember(c.looseBlock(), d))
	}
}

func (c *checker) privateGlobal(d *declarator) {
	value, initialised := c.guardedInitialiser(d)
	if c.declareConstant(d, value) {
		return
	}
	c.requireVariableType(d)
	v := c.addGlobal(c.scope.prefix+d.name.Text, d.t.ir, types.Private, d.name.Span)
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

// resources declares a uniform that holds textures or samplers. Vulkan has none inside structs, so
// each member of one becomes a uniform of its own.
func (c *checker) resources(d declarator) func(*builder) operand {
	switch {
	case d.t.isData():
		return c.addMember(c.looseBlock(), d)
	case d.t.innermost().class != structClass:
		v := c.addGlobal(c.scope.prefix+d.name.Text, d.t.ir, types.Uniform, d.name.Span)
		c.bind(v.Global, &d.modifiers)
		c.describeTexture(v.Global, &d)
		return func(b *builder) operand {
			if d.t.ir.Innermost().Resource.Class == types.Subpass {
				b.restrict("a subpass input", types.Fragment)
			}
			return b.ref(v, d.t, false)
		}
	case d.t.ir.IsRuntimeArray() || d.t.count() > mostFlattened:
		c.fail(d.name.Span, "'%s' holds resources, so it needs a fixed size of at most %d components", d.name.Text, mostFlattened)
	}
	parts := make([]func(*builder) operand, d.t.parts())
	for i := range parts {
		part := declarator{name: d.name, t: d.t.part(i)}
		part.name.Text += "_" + partName(d.t, i)
		if part.Set = d.Set; d.Binding.IsSet() {
			part.Binding = types.Some(d.Binding.Value() + opaqueParts(d.t, i))
		}
		parts[i] = c.resources(part)
	}
	return func(b *builder) operand {
		return b.aggregate(d.t, func(i int) operand { return parts[i](b) })
	}
}

func partName(t *Type, i int) string {
	if t.class == arrayClass {
		return strconv.Itoa(i)
	}
	return t.fields()[i].name
}

// opaqueParts counts the bindings that the first n parts of an aggregate fill.
func opaqueParts(t *Type, n int) (count int) {
	for i := range n {
		switch part := t.part(i); {
		case part.isData():
		case part.innermost().class == structClass:
			count += opaqueParts(part, part.parts())
		default:
			count++
		}
	}
	return count
}

// bind gives a resource its set and binding, each of which is 0 unless the source says otherwise.
func (c *checker) bind(g *ir.Global, m *modifiers) {
	g.Binding = types.Some(m.Binding.Or(0))
	if c.unit.Module.Env == types.Vulkan {
		g.Set = types.Some(m.Set.Or(0))
	}
}

func (c *checker) describeTexture(g *ir.Global, d *declarator) {
	switch t := d.t.innermost(); t.ir.Resource.Class {
	case types.Subpass:
		// No other stage may declare one, or reach its use.
		if g.InputAttachment = types.Some(d.InputAttachment.Or(0)); c.stage != types.Fragment {
			c.removeGlobal(g)
		}
	case types.Image:
		g.Flags = d.Flags & types.MemoryFlags
		channels := [...]string{1: "r", 2: "rg", 3: "rgba", 4: "rgba"}[t.elem.count()]
		suffix := [...]string{types.Int: "32i", types.Uint: "32ui", types.Float: "32f"}[t.ir.Resource.Texel]
		if g.Format = cmp.Or(d.Format, types.FormatNamed(channels+suffix)); g.Format.Texel() != t.ir.Resource.Texel {
			c.errors.Errorf(d.name.Span, "the format %s does not suit %s", g.Format, t)
		}
	}
}

func (c *checker) specConstant(d *declarator) {
	value, _ := c.guardedInitialiser(d)
	if d.t.class != scalarClass || value.constant() == nil {
		c.fail(d.name.Span, "a specialisation constant must be a scalar with a constant initialiser")
	}
	for _, other := range c.unit.Module.Specs {
		if other.ID == d.constantID {
			c.errors.Errorf(d.name.Span, "'%s' already has the constant_id %d", other.Name, other.ID.Value())
		}
	}
	spec := c.addSpec(&ir.Spec{Name: d.name.Text, Default: value.constant(), ID: d.constantID, Op: ir.OpConst, Span: d.name.Span})
	t := d.t
	c.declare(d.name, func(b *builder) operand { return b.value(&tree.SpecConst{Node: b.node(t), Spec: spec}, t) })
}

func (c *checker) addSpec(spec *ir.Spec) *ir.Spec {
	c.unit.Module.Specs = append(c.unit.Module.Specs, spec)
	return spec
}

// specialised returns integer arithmetic on specialisation constants as one more of them, or else nil.
func (c *checker) specialised(e tree.Expr, depth int) *ir.Spec {
	spec := &ir.Spec{Span: e.Info().Span}
	var args []tree.Expr
	switch e := e.(type) {
	case *tree.SpecConst:
		return e.Spec
	case *tree.Const:
		spec.Op, spec.Default = ir.OpConst, e.Value
		return c.addSpec(spec)
	case *tree.Construct:
		spec.Op, args = ir.OpConvert, e.Args
	case *tree.Operation:
		if e.Op >= ir.OpNeg && e.Op <= ir.OpShr {
			spec.Op, args = e.Op, e.Args
		}
	}
	var defaults []*ir.Constant
	for _, arg := range args {
		if t := arg.Info().Type; depth == diag.MaxNesting || !t.Kind.IsInteger() {
			return nil
		}
		operand := c.specialised(arg, depth+1)
		if operand == nil {
			return nil
		}
		spec.Args, defaults = append(spec.Args, operand), append(defaults, operand.Default)
	}
	if args == nil {
		return nil
	}
	spec.Default = eval.Fold(spec.Op, 0, e.Info().Type, defaults...)
	return c.addSpec(spec)
}

func (c *checker) finishGlobals() {
	if c.loose != nil {
		c.finishBlock(c.loose)
	}
	c.bindCounters()
}
