package spv

import (
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
)

// Facts of the binary form.
const (
	magic = 0x07230203
	// HeaderWords is the size of what comes before the first instruction.
	HeaderWords = 5
	// Version10 is the word that names SPIR-V 1.0; the minor number is its second byte.
	Version10 = 0x00010000
	version16 = 0x00010600
	// GLSLSet names the one set of extended instructions that shaders compute with.
	GLSLSet = "GLSL.std.450"
	// MaxBound and MaxGlobals are the specification's limits on ids, and on variables outside functions.
	MaxBound   = 1<<22 - 1
	MaxGlobals = 1<<16 - 1
)

// Module is a binary, split into instructions.
type Module struct {
	Version, Generator uint32
	// Bound is above every id.
	Bound        uint32
	Instructions []Instruction
}

// Words returns the binary.
func (m *Module) Words() []uint32 {
	words := append(make([]uint32, 0, 5*len(m.Instructions)), magic, m.Version, m.Generator, m.Bound, 0)
	for i := range m.Instructions {
		words = m.Instructions[i].Append(words)
	}
	return words
}

// Error is a fault in a binary.
type Error struct {
	// Word is the offset of the faulty instruction or header word.
	Word  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("word %d: %s", e.Word, e.Cause) }

func fault(word int, format string, args ...any) *Error {
	return &Error{word, fmt.Sprintf(format, args...)}
}

// HasMagic reports whether data starts as a SPIR-V binary does, in either byte order.
func HasMagic(data string) bool {
	return strings.HasPrefix(data, "\x03\x02\x23\x07") || strings.HasPrefix(data, "\x07\x23\x02\x03")
}

// Decode splits a binary of either byte order into instructions. Those that the grammar knows have
// the operands that it asks for, every id is below the bound, and no id is defined twice.
// With an error come the instructions before the fault, if the header is sound.
func Decode(data string) (*Module, *Error) {
	if !HasMagic(data) {
		return nil, fault(0, "not a SPIR-V binary: it does not start with the magic number 0x%08x", magic)
	}
	if len(data) > diag.MaxSourceBytes {
		return nil, fault(diag.MaxSourceBytes/4, "the module is larger than %d MB", diag.MaxSourceBytes>>20)
	}
	words := wordsOf(data)
	switch {
	case len(words) < HeaderWords:
		return nil, fault(len(words), "the module is truncated: it ends inside its header")
	case words[1] < Version10 || words[1] > version16 || words[1]&0xFF != 0:
		return nil, fault(1, "SPIR-V %d.%d is not supported, only 1.0 to 1.6", words[1]>>16, words[1]>>8&0xFF)
	case words[3] > MaxBound:
		return nil, fault(3, "the id bound %d is above the limit of %d", words[3], MaxBound)
	}
	d := decoder{Module: &Module{Version: words[1], Generator: words[2], Bound: words[3]}, ids: make([]idState, words[3])}
	for at := HeaderWords; at < len(words); at += int(words[at] >> 16) {
		if cause := d.instruction(words[at:]); cause != "" {
			return d.Module, &Error{at, cause}
		}
	}
	if len(data)%4 != 0 {
		return d.Module, fault(len(words), "the module is truncated: it ends inside a word")
	}
	return d.Module, nil
}

// wordsOf reads data in the byte order of its magic number.
func wordsOf(data string) []uint32 {
	var order binary.ByteOrder = binary.LittleEndian
	if data[0] == magic>>24 {
		order = binary.BigEndian
	}
	words, bytes := make([]uint32, len(data)/4), []byte(data)
	for i := range words {
		words[i] = order.Uint32(bytes[4*i:])
	}
	return words
}

type idState uint8

const (
	undefined idState = iota
	defined
	// wide is a 64-bit integer type or value.
	wide
)

type decoder struct {
	*Module
	ids []idState
}

// instruction adds the instruction at the start of words, or returns what is wrong with it.
func (d *decoder) instruction(words []uint32) (cause string) {
	in, size := Instruction{Op: Op(words[0])}, int(words[0]>>16)
	switch {
	case size == 0:
		return "an instruction has a word count of 0"
	case size > len(words):
		return fmt.Sprintf("the module is truncated: %s has %d words, and only %d remain", in.Op, size, len(words))
	case len(d.Instructions) == diag.MaxInstructions:
		return fmt.Sprintf("the module has more than %d instructions", diag.MaxInstructions)
	}
	in.Operands = words[1:size:size]
	in.WideCases = in.Op == OpSwitch && size > 1 && words[1] < d.Bound && d.ids[words[1]] == wide
	checkID := func(kind Kind, words []uint32) {
		if kind == KindID && (words[0] == 0 || words[0] >= d.Bound) {
			cause = fmt.Sprintf("%s names the id %d, and ids run from 1 to below the bound of %d", in.Op, words[0], d.Bound)
		}
	}
	if !in.takeResults(checkID) || !in.Each(checkID) {
		return fmt.Sprintf("%s has the wrong number of operands", in.Op)
	}
	if cause != "" {
		return cause
	}
	return d.define(in)
}

// takeResults visits the type and the result, and moves them out of the operands. It reports whether
// those that the opcode has are there.
func (in *Instruction) takeResults(visit func(Kind, []uint32)) bool {
	take := func(id *uint32) bool {
		if len(in.Operands) == 0 {
			return false
		}
		visit(KindID, in.Operands)
		*id, in.Operands = in.Operands[0], in.Operands[1:]
		return true
	}
	e := KindOp.lookup(uint32(in.Op))
	if e == nil {
		return true
	}
	hasType, hasResult, _ := splitResults(e.follows())
	return (!hasType || take(&in.Type)) && (!hasResult || take(&in.Result))
}

func (d *decoder) define(in Instruction) (cause string) {
	if in.Result != 0 {
		if d.ids[in.Result] != undefined {
			return fmt.Sprintf("the id %d is defined twice", in.Result)
		}
		d.ids[in.Result] = defined
		if in.Op == OpTypeInt && in.Operands[0] == 64 || d.ids[in.Type] == wide {
			d.ids[in.Result] = wide
		}
	}
	d.Instructions = append(d.Instructions, in)
	return ""
}
