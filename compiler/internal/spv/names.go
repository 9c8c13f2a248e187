package spv

import (
	"strconv"
	"strings"
)

// maxNameLength keeps the names of types, which are built from one another, from growing without end.
const maxNameLength = 96

// names gives ids the spellings that a disassembly shows.
type names struct {
	byID map[uint32]string
	// taken holds each name, with the count of suffixes tried on it.
	taken map[string]int
	// scalars holds the declaration of each numeric scalar type, under its id and those of its values.
	scalars map[uint32]*Instruction
	glslSet uint32
}

func nameIDs(m *Module, hints map[uint32]string) *names {
	n := &names{byID: map[uint32]string{}, taken: map[string]int{}, scalars: map[uint32]*Instruction{}}
	for i := range m.Instructions {
		in := &m.Instructions[i]
		switch in.Op {
		case OpName:
			text, _ := String(in.Operands[1:])
			n.give(in.Operands[0], text)
		case OpExtInstImport:
			if text, _ := String(in.Operands); text == GLSLSet {
				n.glslSet = in.Result
			}
		case OpTypeInt, OpTypeFloat:
			n.scalars[in.Result] = in
		}
		if scalar := n.scalars[in.Type]; scalar != nil {
			n.scalars[in.Result] = scalar
		}
		n.give(in.Result, n.describe(in))
		n.give(in.Result, hints[in.Result])
	}
	return n
}

func (n *names) of(id uint32) string {
	if name := n.byID[id]; name != "" {
		return name
	}
	return strconv.Itoa(int(id))
}

// give names an id that has no name yet.
func (n *names) give(id uint32, wanted string) {
	if wanted == "" || n.byID[id] != "" {
		return
	}
	wanted = strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, wanted[:min(len(wanted), maxNameLength)])
	if wanted[0] <= '9' {
		wanted = "_" + wanted
	}
	name := wanted
	for n.taken[name] > 0 {
		name = wanted + "_" + strconv.Itoa(n.taken[wanted]-1)
		n.taken[wanted]++
	}
	n.byID[id], n.taken[name] = name, 1
}

// describe returns a name for a type or a constant.
func (n *names) describe(in *Instruction) string {
	operands := in.Operands
	switch in.Op {
	case OpTypeVoid, OpTypeBool, OpTypeSampler, OpTypeImage:
		return strings.ToLower(in.Op.String()[len("OpType"):])
	case OpTypeInt, OpTypeFloat:
		return scalarName(in)
	case OpTypeVector:
		return "v" + strconv.Itoa(int(operands[1])) + n.of(operands[0])
	case OpTypeMatrix:
		return "mat" + strconv.Itoa(int(operands[1])) + n.of(operands[0])
	case OpTypeSampledImage:
		return "sampled_" + n.of(operands[0])
	case OpTypeArray:
		return "_arr_" + n.of(operands[0]) + "_" + n.of(operands[1])
	case OpTypeRuntimeArray:
		return "_runtimearr_" + n.of(operands[0])
	case OpTypeStruct:
		return "_struct_" + strconv.Itoa(int(in.Result))
	case OpTypePointer:
		return "_ptr_" + KindStorageClass.Name(operands[0]) + "_" + n.of(operands[1])
	case OpConstantTrue:
		return "true"
	case OpConstantFalse:
		return "false"
	case OpConstant:
		return n.of(in.Type) + "_" + strings.ReplaceAll(number(n.scalars[in.Type], operands), "-", "n")
	}
	return ""
}

func scalarName(in *Instruction) string {
	name, wide := "float", "double"
	if in.Op == OpTypeInt && in.Operands[1] != 0 {
		name, wide = "int", "long"
	} else if in.Op == OpTypeInt {
		name, wide = "uint", "ulong"
	}
	switch in.Operands[0] {
	case 32:
		return name
	case 64:
		return wide
	}
	return name + strconv.Itoa(int(in.Operands[0]))
}
