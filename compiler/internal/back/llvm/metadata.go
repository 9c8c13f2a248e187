package llvm

import (
	"github.com/llir/llvm/ir/metadata"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// metadataTable holds the named lists and the numbered nodes, of which equal ones are shared.
type metadataTable struct {
	lists  []*metadata.NamedDef
	nodes  []numbered
	byText map[string]*metadata.Tuple

	precisions [types.High + 1]*metadata.Tuple
	aggregates map[aggregateKey]*metadata.Tuple
	described  map[*types.Type]bool
	specs      map[*ir.Spec]*metadata.Tuple
}

type numbered struct {
	node *metadata.Tuple
	text string
	span diag.Span
}

func newMetadata() *metadataTable {
	return &metadataTable{byText: map[string]*metadata.Tuple{}, aggregates: map[aggregateKey]*metadata.Tuple{},
		described: map[*types.Type]bool{}, specs: map[*ir.Spec]*metadata.Tuple{}}
}

// inline returns a node that is printed where it is used.
func inline(fields ...metadata.Field) *metadata.Tuple {
	return &metadata.Tuple{MetadataID: -1, Fields: fields}
}

func text(s string) *metadata.String { return &metadata.String{Value: s} }

func texts(list []string) []metadata.Field {
	fields := make([]metadata.Field, len(list))
	for i, s := range list {
		fields[i] = text(s)
	}
	return fields
}

func flagNames(flags ir.Flags) []metadata.Field {
	return texts(gla.BitNames(int(flags), gla.FlagNames[:]))
}

// node returns the numbered node with some operands.
func (t *metadataTable) node(fields ...metadata.Field) *metadata.Tuple {
	node := inline(fields...)
	spelled := node.LLString()
	if t.byText[spelled] == nil {
		node.SetID(int64(len(t.nodes)))
		t.byText[spelled], t.nodes = node, append(t.nodes, numbered{node: node, text: spelled})
	}
	return t.byText[spelled]
}

// declaredAt records the source of a node.
func (t *metadataTable) declaredAt(node *metadata.Tuple, span diag.Span) *metadata.Tuple {
	t.nodes[node.ID()].span = span
	return node
}

func (t *metadataTable) precision(p types.Precision) *metadata.Tuple {
	if t.precisions[p] == nil {
		t.precisions[p] = t.node(i32(int(p)))
	}
	return t.precisions[p]
}

func (t *metadataTable) list(name string, node *metadata.Tuple) {
	for _, list := range t.lists {
		if list.Name == name {
			list.Nodes = append(list.Nodes, node)
			return
		}
	}
	t.lists = append(t.lists, &metadata.NamedDef{Name: name, Nodes: []metadata.Node{node}})
}

func (t *metadataTable) write(out *listing) {
	out.paragraph()
	for _, list := range t.lists {
		out.line(list.Ident() + " = " + list.LLString())
	}
	out.paragraph()
	for _, n := range t.nodes {
		out.declaration(n.span)
		out.line(n.node.Ident() + " = " + n.text)
	}
}
