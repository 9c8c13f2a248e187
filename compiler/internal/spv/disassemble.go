package spv

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// FirstLine is the line of a disassembly, from 1, that shows the first instruction. Each takes one line.
const FirstLine = 5

// opcodeColumn is where opcodes start, unless a result's name is too long.
const opcodeColumn = 15

// Disassemble prints a module as spirv-dis does, with ids named after OpName, types and constants.
// Hints name further ids.
func Disassemble(m *Module, hints map[uint32]string) string {
	p := printer{names: nameIDs(m, hints), out: make([]byte, 0, 48*len(m.Instructions))}
	p.text("; SPIR-V\n; Version: " + strconv.Itoa(int(m.Version>>16)) + "." + strconv.Itoa(int(m.Version>>8&0xFF)))
	p.text("\n; Generator: " + strconv.Itoa(int(m.Generator>>16)) + "; " + strconv.Itoa(int(m.Generator&0xFFFF)))
	p.text("\n; Bound: " + strconv.Itoa(int(m.Bound)) + "\n")
	for i := range m.Instructions {
		p.instruction(&m.Instructions[i])
	}
	return string(p.out)
}

type printer struct {
	*names
	out []byte
}

func (p *printer) text(s string) { p.out = append(p.out, s...) }

func (p *printer) instruction(in *Instruction) {
	const indent = "               "
	if in.Result == 0 {
		p.text(indent)
	} else {
		name := p.of(in.Result)
		p.text(indent[:max(opcodeColumn-len(name)-len("% = "), 0)])
		p.text("%" + name + " = ")
	}
	p.text(in.Op.String())
	if in.Type != 0 {
		p.text(" %" + p.of(in.Type))
	}
	in.Each(func(kind Kind, words []uint32) {
		p.text(" ")
		p.operand(in, kind, words)
	})
	p.text("\n")
}

func (p *printer) operand(in *Instruction, kind Kind, words []uint32) {
	switch {
	case kind == KindID:
		p.text("%" + p.of(words[0]))
	case kind == KindString:
		text, _ := String(words)
		p.text(strconv.Quote(text))
	case kind == KindNumber:
		p.text(number(p.scalars[in.Type], words))
	case kind == KindCase:
		p.text(number(p.scalars[in.Operands[0]], words))
	case kind == KindExtended && in.Operands[0] == p.glslSet:
		p.text(KindGLSL.Name(words[0]))
	case kind >= firstMaskKind && words[0] != 0:
		var set []string
		for mask := words[0]; mask != 0; mask &= mask - 1 {
			set = append(set, kind.Name(1<<bits.TrailingZeros32(mask)))
		}
		p.text(strings.Join(set, "|"))
	default:
		p.text(kind.Name(words[0]))
	}
}

// Bits joins the one or two words of a literal number.
func Bits(words []uint32) uint64 {
	if len(words) > 1 {
		return uint64(words[1])<<32 | uint64(words[0])
	}
	return uint64(words[0])
}

// number prints a literal by the declaration of its type, which may be nil.
func number(declaration *Instruction, words []uint32) string {
	value := Bits(words)
	switch {
	case declaration == nil:
	case declaration.Op == OpTypeFloat && declaration.Operands[0] == 32:
		return float(float64(math.Float32frombits(words[0])), 32)
	case declaration.Op == OpTypeFloat && declaration.Operands[0] == 64:
		return float(math.Float64frombits(value), 64)
	case declaration.Op == OpTypeInt && declaration.Operands[1] != 0 && len(words) == 1:
		return strconv.Itoa(int(int32(value)))
	case declaration.Op == OpTypeInt && declaration.Operands[1] != 0:
		return strconv.FormatInt(int64(value), 10)
	}
	return strconv.FormatUint(value, 10)
}

// float prints the shortest digits that read back the same. An assembler takes infinity and NaN as
// hexadecimal floats just past the largest exponent.
func float(x float64, width int) string {
	exponent := "p+128"
	if width == 64 {
		exponent = "p+1024"
	}
	switch {
	case math.IsNaN(x):
		return "0x1.8" + exponent
	case math.IsInf(x, 1):
		return "0x1" + exponent
	case math.IsInf(x, -1):
		return "-0x1" + exponent
	}
	return strconv.FormatFloat(x, 'g', -1, width)
}
