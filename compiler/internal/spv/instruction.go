package spv

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
)

// MaxOperands bounds the words of an instruction after its opcode, type and result.
const MaxOperands = 1<<16 - 4

// Instruction is one instruction. Type and Result are 0 where it has none.
type Instruction struct {
	Op Op
	// WideCases marks a switch on a 64-bit selector, whose literals take two words.
	WideCases    bool
	Type, Result uint32
	Operands     []uint32
}

// Size counts the instruction's words.
func (in *Instruction) Size() int {
	return 1 + int(min(in.Type, 1)+min(in.Result, 1)) + len(in.Operands)
}

// Append adds the instruction to a stream of words.
func (in *Instruction) Append(words []uint32) []uint32 {
	words = append(words, uint32(in.Size())<<16|uint32(in.Op))
	for _, id := range [...]uint32{in.Type, in.Result} {
		if id != 0 {
			words = append(words, id)
		}
	}
	return append(words, in.Operands...)
}

// AppendString adds a literal string to a list of operands.
func AppendString(words []uint32, text string) []uint32 {
	for piece := range slices.Chunk(append([]byte(text), make([]byte, 4-len(text)%4)...), 4) {
		words = append(words, binary.LittleEndian.Uint32(piece))
	}
	return words
}

// String reads the literal string at the start of words, and returns what follows it.
func String(words []uint32) (text string, rest []uint32) {
	size := min(stringSize(words), len(words))
	bytes, _ := binary.Append(nil, binary.LittleEndian, words[:size])
	text, _, _ = strings.Cut(string(bytes), "\x00")
	return text, words[size:]
}

// stringSize counts the words of a literal string; without a terminator, that is more than there are.
func stringSize(words []uint32) int {
	if last := slices.IndexFunc(words, func(word uint32) bool { return word>>24 == 0 }); last >= 0 {
		return last + 1
	}
	return len(words) + 1
}

// Each visits the operands in order, and reports whether they are as many as the grammar asks for.
// What follows an unknown opcode or enumerant is visited as integers.
func (in *Instruction) Each(visit func(kind Kind, words []uint32)) bool {
	w := walker{in: in, rest: in.Operands}
	w.after(KindOp, uint32(in.Op), visit)
	for w.unknown && !w.short && len(w.rest) > 0 {
		w.take(KindInteger, 1, visit)
	}
	return !w.short && len(w.rest) == 0
}

// EachID visits the operands that are ids, which it may change.
func (in *Instruction) EachID(visit func(id *uint32)) {
	in.Each(func(kind Kind, words []uint32) {
		if kind == KindID {
			visit(&words[0])
		}
	})
}

type walker struct {
	in             *Instruction
	rest           []uint32
	short, unknown bool
}

func (w *walker) take(kind Kind, count int, visit func(Kind, []uint32)) bool {
	if w.short = w.short || count > len(w.rest); !w.short {
		visit(kind, w.rest[:count])
		w.rest = w.rest[count:]
	}
	return !w.short
}

// after walks the operands that an opcode or enumerant calls for.
func (w *walker) after(kind Kind, value uint32, visit func(Kind, []uint32)) {
	e := kind.lookup(value)
	if e == nil {
		w.unknown = true
		return
	}
	_, _, kinds := splitResults(e.follows())
	for _, k := range kinds {
		if k&(optional|repeated) == 0 || k&optional != 0 && len(w.rest) > 0 {
			w.operand(k&^optional, visit)
		}
		for k&repeated != 0 && len(w.rest) > 0 && !w.short && !w.unknown {
			w.operand(k&^repeated, visit)
		}
	}
}

func (w *walker) operand(kind Kind, visit func(Kind, []uint32)) {
	words := w.rest
	switch kind {
	case KindString:
		w.take(kind, stringSize(words), visit)
	case KindNumber:
		w.take(kind, max(len(words), 1), visit)
	case KindCase:
		size := 1
		if w.in.WideCases {
			size = 2
		}
		_ = w.take(kind, size, visit) && w.take(KindID, 1, visit)
	case KindMember:
		_ = w.take(KindID, 1, visit) && w.take(KindInteger, 1, visit)
	default:
		if w.take(kind, 1, visit) && kind >= firstNamedKind {
			w.parameters(kind, words[0], visit)
		}
	}
}

func (w *walker) parameters(kind Kind, value uint32, visit func(Kind, []uint32)) {
	switch {
	case kind == KindOp && Op(value) == OpSpecConstantOp:
		// It cannot apply itself, and must not make this walk recurse.
		w.unknown = true
	case kind < firstMaskKind:
		w.after(kind, value, visit)
	default:
		for ; value != 0; value &= value - 1 {
			w.after(kind, 1<<bits.TrailingZeros32(value), visit)
		}
	}
}
