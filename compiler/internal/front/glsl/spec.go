package glsl

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/eval"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// An expression over specialisation constants stays an ordinary tree, except where the language
// needs a constant: there specOf turns it into the IR's form, if SPIR-V can compute it so.

// specialisationConstant declares a constant with a constant_id.
func (c *checker) specialisationConstant(d *declared) tree.Expr {
	if c.constantIDs[d.constantID] {
		c.errorf(d.name.Span, "constant_id %d is already used", d.constantID.Value())
	}
	if c.constantIDs == nil {
		c.constantIDs = map[types.Optional]bool{}
	}
	c.constantIDs[d.constantID] = true
	value := constantOf(d.init)
	if value == nil || !d.typ.IsScalar() {
		return c.fail(d.name.Span, "a specialisation constant must be a scalar, with a plain constant as its default")
	}
	spec := &ir.Spec{Name: d.name.Text, Precision: d.Precision, Default: value, ID: d.constantID, Op: ir.OpConst, Span: d.name.Span}
	return &tree.SpecConst{Node: tree.Node{Type: d.typ, Precision: d.Precision}, Spec: c.publish(spec)}
}

// specialiseBuiltin is "layout(constant_id = 1) gl_MaxImageUnits;". The spec's name lacks the reserved prefix.
func (c *checker) specialiseBuiltin(s *symbol, q qualifiers, span diag.Span) {
	c.allowOnly(&q, layoutWord, "a built-in constant")
	c.applyLayout(&q, onConstant)
	if q.constantID.IsSet() {
		name := syntax.Name{Text: strings.TrimPrefix(s.Name, builtinPrefix), Span: span}
		q.Precision = s.Precision
		s.value = c.specialisationConstant(&declared{qualifiers: q, name: name, typ: s.Type, init: s.value})
	}
}

// publish adds a spec to the module, after those of its operands that are not there yet.
func (c *checker) publish(spec *ir.Spec) *ir.Spec {
	if c.specs[spec] {
		return spec
	}
	for _, arg := range spec.Args {
		c.publish(arg)
	}
	if c.specs == nil {
		c.specs = map[*ir.Spec]bool{}
	}
	c.specs[spec], c.module.Specs = true, append(c.module.Specs, spec)
	return spec
}

// restsOnSpecs reports whether e is computed from specialisation constants and plain ones alone.
func (c *checker) restsOnSpecs(e tree.Expr) bool {
	rests := len(c.specs) > 0
	tree.Inspect(e, func(node any) bool {
		switch node := node.(type) {
		case *tree.Ref:
			root := c.variables[node.Var]
			rests = rests && root != nil && root.restsOnSpecs
		case *tree.Call, *tree.Sequence:
			rests = false
		case *tree.Operation:
			rests = rests && eval.Foldable(node.Op)
		}
		return rests
	})
	return rests
}

// specOf returns e as a spec of the module, or nil.
func (c *checker) specOf(e tree.Expr) *ir.Spec {
	if len(c.specs) == 0 {
		return nil
	}
	if c.derivedSpecs == nil {
		c.derivedSpecs = map[string]*ir.Spec{}
	}
	if spec := (specBuilder{span: e.Info().Span, made: c.derivedSpecs}).of(e); spec != nil {
		return c.publish(spec)
	}
	return nil
}
