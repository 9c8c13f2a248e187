package hlsl

import (
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
)

// This file has specialisation constants, and the integer arithmetic on them that may size an array.

func (c *checker) specConstant(d *declarator) {
	value, _ := c.guardedInitialiser(d)
	if d.t.class != scalarClass || value.constant() == nil {
		c.fail(d.name.Span, "a specialisation constant must be a scalar with a constant initialiser")
	}
	if other, taken := c.constantIDs[d.constantID]; taken {
		c.errors.Errorf(d.name.Span, "'%s' already has the constant_id %d", other, d.constantID.Value())
	}
	c.constantIDs[d.constantID] = d.name.Text
	c.declareSpec(d, c.addSpec(&ir.Spec{Name: d.name.Text, Default: value.constant(), ID: d.constantID, Op: ir.OpConst, Span: d.name.Span}))
}

func (c *checker) declareSpec(d *declarator, spec *ir.Spec) {
	c.declare(d.name, func(b *builder) operand { return b.specValue(spec) })
}

func (b *builder) specValue(spec *ir.Spec) operand {
	t := numericFrom(spec.Default.Type)
	return b.value(&tree.SpecConst{Node: b.node(t), Spec: spec}, t)
}

func (c *checker) addSpec(spec *ir.Spec) *ir.Spec {
	c.unit.Module.Specs = append(c.unit.Module.Specs, spec)
	return spec
}

// specialised returns integer arithmetic on specialisation constants as one more of them, or else nil.
func (c *checker) specialised(x operand) *ir.Spec {
	if x.constant() != nil || x.t.class != scalarClass {
		return nil
	}
	module := c.unit.Module
	known := len(module.Specs)
	spec := c.specOf(x.expr, 0)
	if spec == nil {
		module.Specs = module.Specs[:known]
	}
	return spec
}

func (c *checker) specOf(e tree.Expr, depth int) *ir.Spec {
	if depth == diag.MaxNesting || !e.Info().Type.Kind.IsInteger() {
		return nil
	}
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
		operand := c.specOf(arg, depth+1)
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
