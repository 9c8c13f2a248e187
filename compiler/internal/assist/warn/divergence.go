package warn

import (
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file finds the derivatives that only some pixels of a quad take.

// node is a variable, an intermediate value, or the decision whether some code runs.
type node int32

const (
	nowhere node = iota
	// varying is the source of all that differs from one pixel to the next.
	varying
)

// graph has an edge for each flow of data or control, whatever the order in time. What varying
// reaches may differ among the pixels of a quad.
type graph struct {
	// first is each node's first edge. Edge 0 ends the lists.
	first []int32
	edges []edge
}

type edge struct {
	to   node
	next int32
}

func newGraph(nodes int) graph {
	return graph{first: make([]int32, varying+1, nodes+int(varying)+1), edges: make([]edge, 1, 2*nodes+1)}
}

func (g *graph) newNode() node {
	g.first = append(g.first, 0)
	return node(len(g.first) - 1)
}

func (g *graph) connect(from, to node) {
	if from != nowhere && to != nowhere {
		g.edges = append(g.edges, edge{to, g.first[from]})
		g.first[from] = int32(len(g.edges) - 1)
	}
}

// join returns a new node that depends on two others.
func (g *graph) join(a, b node) node {
	both := g.newNode()
	g.connect(a, both)
	g.connect(b, both)
	return both
}

func (g *graph) reachedFrom(start node) []bool {
	reached := make([]bool, len(g.first))
	for pending := []node{start}; len(pending) > 0; pending = pending[1:] {
		for e := g.first[pending[0]]; e != 0; e = g.edges[e].next {
			if to := g.edges[e].to; !reached[to] {
				reached[to], pending = true, append(pending, to)
			}
		}
	}
	return reached
}

// variesByPixel reports whether a global may differ within a quad, which lies in one primitive.
func variesByPixel(g *ir.Global) bool {
	return g.Space == types.Input && g.Interpolation != types.Flat && g.Builtin != types.BuiltinFrontFacing
}

// derivative is an operation that needs its quad, with what decides whether it runs.
type derivative struct {
	*tree.Operation
	control, called node
}

func (w *walker) noteDerivative(e *tree.Operation) {
	switch e.Op {
	case ir.OpDFdx, ir.OpDFdy, ir.OpFwidth, ir.OpQueryLod:
	case ir.OpSample:
		if !ir.Texturing(e.Imm).HasImplicitLod() || e.Args[0].Info().Type.Resource.Dim == types.DimRect {
			return
		}
	default:
		return
	}
	w.derivatives = append(w.derivatives, derivative{e, w.control, w.function.called})
}

// reportDerivatives warns once for each stretch of code that only some pixels run.
func (w *walker) reportDerivatives() {
	if len(w.derivatives) == 0 {
		return
	}
	divergent, last := w.reachedFrom(varying), nowhere
	for _, d := range w.derivatives {
		cause := d.called
		if !divergent[cause] {
			cause = d.control
		}
		if !divergent[cause] || cause == last {
			continue
		}
		last = cause
		if d.Op == ir.OpSample {
			w.diags.Warnf(d.Span, "this lookup runs for only some pixels, so its mipmap level is undefined where neighbours part ways").
				Note("look it up before the branch, or give the level with textureLod")
		} else {
			w.diags.Warnf(d.Span, "this derivative runs for only some pixels, so it is undefined where neighbours part ways").
				Note("take it before the branch")
		}
	}
}
