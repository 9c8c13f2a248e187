// Package spv is what the SPIR-V writer and reader share: the grammar's tables, the word stream and
// its disassembly, and how the IR's ops, built-ins and formats are spelled.
package spv

import (
	"cmp"
	"slices"
	"strconv"
)

//go:generate go run ./generate

// Op is an opcode.
type Op uint16

func (op Op) String() string { return "Op" + KindOp.Name(uint32(op)) }

// Kind is what an operand's words mean.
type Kind uint8

// The kinds whose values have no names. The others are generated.
const (
	KindResultType Kind = iota
	KindResult
	KindID
	KindInteger
	KindString
	KindNumber   // a literal as wide as the result's type
	KindExtended // an instruction of an imported set
	KindCase     // a literal as wide as the selector, and a label
	KindMember   // an id and an integer
	firstNamedKind

	// Quantifiers, which only the table's operands carry.
	optional Kind = 1 << 6
	repeated Kind = 1 << 7
)

// entry is an opcode or an enumerant. It holds no pointer, so the table is plain data in the binary.
type entry struct {
	value                uint32
	name, operands       uint16
	kind                 Kind
	nameLen, numOperands uint8
}

func (k Kind) lookup(value uint32) *entry {
	at, found := slices.BinarySearchFunc(entries[:], value, func(e entry, value uint32) int {
		if e.kind != k {
			return int(e.kind) - int(k)
		}
		return cmp.Compare(e.value, value)
	})
	if !found {
		return nil
	}
	return &entries[at]
}

// follows returns the kinds of the operands that come after the entry's own word.
func (e *entry) follows() []Kind { return operandKinds[e.operands:][:e.numOperands] }

// Name returns the grammar's name for a value, or its number if it has none.
func (k Kind) Name(value uint32) string {
	if e := k.lookup(value); e != nil {
		return entryNames[e.name:][:e.nameLen]
	}
	return strconv.FormatUint(uint64(value), 10)
}

// splitResults takes the result type and the result off the front of an opcode's operands.
func splitResults(kinds []Kind) (hasType, hasResult bool, rest []Kind) {
	if hasType = len(kinds) > 0 && kinds[0] == KindResultType; hasType {
		kinds = kinds[1:]
	}
	if hasResult = len(kinds) > 0 && kinds[0] == KindResult; hasResult {
		kinds = kinds[1:]
	}
	return hasType, hasResult, kinds
}
