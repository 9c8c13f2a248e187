package spv

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

func module(instructions ...Instruction) []byte {
	m := Module{Version: Version10, Bound: 10, Instructions: instructions}
	data, _ := binary.Append(nil, binary.LittleEndian, m.Words())
	return data
}

func TestDisassembly(t *testing.T) {
	data := module(
		Instruction{Op: OpName, Operands: AppendString([]uint32{5}, "a \"b\"\n")},
		Instruction{Op: OpTypeInt, Result: 1, Operands: []uint32{64, 1}},
		Instruction{Op: OpTypeFloat, Result: 2, Operands: []uint32{32}},
		Instruction{Op: OpConstant, Type: 1, Result: 3, Operands: []uint32{0xFFFFFFFE, 0xFFFFFFFF}},
		Instruction{Op: OpConstant, Type: 2, Result: 4, Operands: []uint32{0x7F800000}},
		Instruction{Op: OpLoad, Type: 2, Result: 5, Operands: []uint32{6, MemoryAccessVolatile | MemoryAccessAligned, 4}},
		Instruction{Op: OpSwitch, Operands: []uint32{3, 7, 0xFFFFFFFF, 0xFFFFFFFF, 8}},
		Instruction{Op: 9999, Operands: []uint32{1, 2}},
	)
	want := `               OpName %a__b__ "a \"b\"\n"
       %long = OpTypeInt 64 1
      %float = OpTypeFloat 32
    %long_n2 = OpConstant %long -2
%float_0x1p_128 = OpConstant %float 0x1p+128
     %a__b__ = OpLoad %float %6 Volatile|Aligned 4
               OpSwitch %long_n2 %7 -1 %8
               Op9999 1 2
`
	for range 2 {
		m, fault := Decode(string(data))
		if fault != nil {
			t.Fatal(fault)
		}
		if got := strings.SplitAfterN(Disassemble(m, nil), "\n", FirstLine)[FirstLine-1]; got != want {
			t.Errorf("got\n%s", got)
		}
		for word := range slices.Chunk(data, 4) {
			slices.Reverse(word)
		}
	}
}

func TestFaults(t *testing.T) {
	void := Instruction{Op: OpTypeVoid, Result: 1}
	sound := module(void, Instruction{Op: OpTypeFloat, Result: 2, Operands: []uint32{32}})
	patched := func(word int, value uint32) []byte {
		data := slices.Clone(sound)
		binary.LittleEndian.PutUint32(data[4*word:], value)
		return data
	}
	for want, data := range map[string][]byte{
		"word 0: not a SPIR-V binary":                       []byte("#version 450"),
		"word 3: the module is truncated: it ends inside":   sound[:12],
		"word 7: the module is truncated: OpTypeFloat has":  sound[:len(sound)-4],
		"word 10: the module is truncated: it ends inside":  append(slices.Clone(sound), 0),
		"word 1: SPIR-V 1.7 is not supported":               patched(1, 0x00010700),
		"word 3: the id bound 4294967295 is above":          patched(3, math.MaxUint32),
		"word 5: an instruction has a word count of 0":      patched(5, uint32(OpTypeVoid)),
		"word 7: OpTypeFloat names the id 10":               patched(8, 10),
		"word 7: the id 1 is defined twice":                 module(void, void),
		"word 5: OpTypeInt has the wrong number":            module(Instruction{Op: OpTypeInt, Result: 1, Operands: []uint32{32}}),
		"word 5: OpDecorate has the wrong number":           module(Instruction{Op: OpDecorate, Operands: []uint32{1, DecorationLocation}}),
		"word 5: OpEntryPoint has the wrong number":         module(Instruction{Op: OpEntryPoint, Operands: []uint32{999, 1, 0x41414141}}),
		"word 5: OpExtension has the wrong number of opera": module(Instruction{Op: OpExtension, Operands: []uint32{0x41414141}}),
	} {
		if _, fault := Decode(string(data)); fault == nil || !strings.HasPrefix(fault.Error(), want) {
			t.Errorf("got %v, want %s", fault, want)
		}
	}
}

func TestFormatsMatchTheirNames(t *testing.T) {
	for format := types.Format(1); format <= types.LastFormat; format++ {
		if name := KindImageFormat.Name(Formats[format]); !strings.EqualFold(name, strings.ReplaceAll(format.String(), "_", "")) {
			t.Errorf("%s is spelled %s", format, name)
		}
	}
}

func TestMeaningInvertsSpelling(t *testing.T) {
	for op := range ir.NumOps {
		for _, kind := range []types.Kind{types.Float, types.Int, types.Uint, types.Bool} {
			code := Spell(op, kind)
			if code == 0 {
				continue
			}
			meaning, known := MeaningOf(code)
			if !known || Spell(meaning.Op, kind) != code || meaning.Sign != types.Void && meaning.Sign != kind {
				t.Errorf("%s of %s is read back as %+v", op, types.ScalarOf(kind), meaning)
			}
		}
	}
}
