package llvm

import (
	"cmp"
	"math"
	"slices"

	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// node is a metadata tuple, whose operands are checked as they are taken.
type node struct {
	*metadata.Tuple
	reader *reader
	span   diag.Span
}

// nodeOf blames an inline node on what holds it.
func (r *reader) nodeOf(field any, holder diag.Span) node {
	tuple, ok := field.(*metadata.Tuple)
	if !ok {
		refuse(holder, "expected a metadata node")
	}
	if span, numbered := r.outline.nodes[tuple.ID()]; numbered {
		holder = span
	}
	return node{tuple, r, holder}
}

// list returns the nodes of a named list, which may be absent.
func (r *reader) list(name string) (nodes []node) {
	if list := r.text.NamedMetadataDefs[name]; list != nil {
		for _, entry := range list.Nodes {
			nodes = append(nodes, r.nodeOf(entry, cmp.Or(r.outline.lists[name], r.at)))
		}
	}
	return nodes
}

type annotated interface{ MDAttachments() []*metadata.Attachment }

// attachment returns the node that an instruction or function has under a tag.
func (r *reader) attachment(holder any, tag string) (node, bool) {
	for _, attachment := range holder.(annotated).MDAttachments() {
		if attachment.Name == tag {
			return r.nodeOf(attachment.Node, r.at), true
		}
	}
	return node{}, false
}

func (n node) require(ok bool, format string, args ...any) {
	if !ok {
		refuse(n.span, format, args...)
	}
}

func operandOf[T any](n node, i int, what string) T {
	n.require(i < len(n.Fields), "the node lacks operand %d, which should be %s", i+1, what)
	operand, ok := n.Fields[i].(T)
	n.require(ok, "operand %d of the node should be %s", i+1, what)
	return operand
}

// has reports whether an operand is there, and not null.
func (n node) has(i int) bool {
	if i >= len(n.Fields) {
		return false
	}
	_, isNull := n.Fields[i].(*metadata.NullLit)
	return !isNull
}

func (n node) node(i int) node {
	return n.reader.nodeOf(operandOf[*metadata.Tuple](n, i, "a node"), n.span)
}

func (n node) text(i int) string { return operandOf[*metadata.String](n, i, "a string").Value }

func (n node) value(i int) constant.Constant { return operandOf[constant.Constant](n, i, "a value") }

func (n node) number(i int) int { return n.within(i, math.MinInt32, math.MaxInt32) }

func (n node) within(i, low, high int) int {
	x := operandOf[*constant.Int](n, i, "an integer").X
	n.require(x.IsInt64() && int64(low) <= x.Int64() && x.Int64() <= int64(high), "operand %d of the node should be from %d to %d", i+1, low, high)
	return int(x.Int64())
}

func (n node) precision(i int) types.Precision {
	return types.Precision(n.within(i, int(types.NoPrecision), int(types.High)))
}

// flags reads the operands from i on.
func (n node) flags(i int) (flags ir.Flags) {
	for ; i < len(n.Fields); i++ {
		bit := slices.Index(gla.FlagNames[:], n.text(i))
		n.require(bit >= 0, "%q is not a flag", n.text(i))
		flags |= 1 << bit
	}
	return flags
}

// identifier replaces what GLSL would not have in a name.
func identifier(name string) string {
	letters := []byte(name)
	for i, c := range letters {
		if isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'; !isLetter && (i == 0 || c < '0' || c > '9') {
			letters[i] = '_'
		}
	}
	return string(letters)
}
