package spirv

import (
	"encoding/binary"
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// node is an instruction, with what selection knows about its result.
type node struct {
	spv.Instruction
	origin
	traits traits
	// scope is where an equal instruction may reuse this one.
	scope int32

	// t is the result's type, held in form. It is nil for what is no value.
	t    *types.Type
	form form
	// constant is the value of a plain constant.
	constant *ir.Constant
	// lanes says where the lanes of a vector or scalar came from, if they were only moved.
	lanes *[4]lane
}

// origin is the IR instruction or the declaration that a node is made for.
type origin struct {
	ir.Location
	value *ir.Value
}

type traits uint8

const (
	// removable nodes are dropped unless their result is used.
	removable traits = 1 << iota
	// static nodes are constants or specialisation constants.
	static
	relaxed
	exact
	// untouched marks a variable, outside any loop, that nothing has named yet.
	untouched
	live
)

func (n *node) is(t traits) bool { return n.traits&t != 0 }

type section []*node

// assembler holds the instructions in the sections of a module, and shares those that are equal.
type assembler struct {
	imports, modes, sources, names, decorations, globals, code section
	capabilities                                               []uint32

	origin origin
	// definitions is indexed by id.
	definitions []*node
	shared      map[string]*node
	// open says of each scope whether the code being written is inside it. Scope 0 is the module.
	open  []bool
	scope int32

	nodes []node
	words []uint32
	key   []byte
}

func newAssembler() assembler {
	return assembler{definitions: []*node{nil}, shared: map[string]*node{}, open: []bool{true}}
}

func (a *assembler) newID() uint32 {
	a.definitions = append(a.definitions, nil)
	return uint32(len(a.definitions) - 1)
}

// operand returns the definition of one operand of n.
func (a *assembler) operand(n *node, i int) *node { return a.definitions[n.Operands[i]] }

// add appends an instruction to a section. It copies the operands.
func (a *assembler) add(to *section, op spv.Op, typeID uint32, hasResult bool, operands ...uint32) *node {
	const slab = 128
	if len(a.nodes) == 0 {
		a.nodes = make([]node, slab)
	}
	if len(a.words) < len(operands) {
		a.words = make([]uint32, max(len(operands), 4*slab))
	}
	n := &a.nodes[0]
	n.Op, n.Type, n.origin, n.Operands = op, typeID, a.origin, append(a.words[:0:len(operands)], operands...)
	a.nodes, a.words = a.nodes[1:], a.words[len(operands):]
	if hasResult {
		n.Result = a.newID()
		a.definitions[n.Result] = n
	}
	*to = append(*to, n)
	return n
}

// share is add for a removable instruction whose result depends only on its words and on a variant,
// such as a decoration. It returns an earlier one if that is in scope.
func (a *assembler) share(to *section, variant uint32, op spv.Op, typeID uint32, operands ...uint32) (n *node, isNew bool) {
	a.key = a.key[:0]
	for _, words := range [...][]uint32{{variant, uint32(op), typeID}, operands} {
		for _, word := range words {
			a.key = binary.AppendUvarint(a.key, uint64(word))
		}
	}
	if n = a.shared[string(a.key)]; n != nil && a.open[n.scope] {
		return n, false
	}
	n = a.add(to, op, typeID, true, operands...)
	n.traits = removable
	if to == &a.globals {
		n.origin = origin{}
	} else {
		n.scope = a.scope
	}
	a.shared[string(a.key)] = n
	return n, true
}

// scoped runs write, whose instructions do not dominate what comes after it.
func (a *assembler) scoped(write func()) {
	outer := a.scope
	a.scope, a.open = int32(len(a.open)), append(a.open, true)
	write()
	a.open[a.scope], a.scope = false, outer
}

func (a *assembler) require(capability uint32) {
	if !slices.Contains(a.capabilities, capability) {
		a.capabilities = append(a.capabilities, capability)
	}
}

// statement appends an instruction without a result to the function.
func (a *assembler) statement(op spv.Op, operands ...uint32) *node {
	return a.add(&a.code, op, 0, false, operands...)
}

// target is what a name or decoration applies to: an id, or a member of a struct.
type target struct {
	id     uint32
	member types.Optional
}

func (a *assembler) annotate(to *section, plain, ofMember spv.Op, on target, operands []uint32) {
	if on.member.IsSet() {
		a.add(to, ofMember, 0, false, append([]uint32{on.id, uint32(on.member.Value())}, operands...)...)
	} else {
		a.add(to, plain, 0, false, append([]uint32{on.id}, operands...)...)
	}
}

func (a *assembler) decorate(on target, decoration ...uint32) {
	a.annotate(&a.decorations, spv.OpDecorate, spv.OpMemberDecorate, on, decoration)
}

func (a *assembler) name(on target, name string) {
	a.annotate(&a.names, spv.OpName, spv.OpMemberName, on, spv.AppendString(nil, name))
}

// appendIDs adds the results of nodes to a list of operands.
func appendIDs(words []uint32, nodes ...*node) []uint32 {
	for _, n := range nodes {
		words = append(words, n.Result)
	}
	return words
}
