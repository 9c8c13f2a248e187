package spirv

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A first pass gathers what is said about each id, since names and decorations come before their targets.

// entity is all that is known of an id.
type entity struct {
	definition *instruction
	annotations
	members map[uint32]*annotations

	// The survey finds these, ahead of the declarations that need them.

	// class is where a struct's variables live, if it is a block.
	class uint32
	// compared marks an image type that some lookup compares with a reference.
	compared bool
	// body is a function's instructions after its first.
	body []instruction

	// Reading sets the one of these that the id is.

	t        *declaredType
	constant *ir.Constant
	spec     *ir.Spec
	global   *ir.Global
	view     *view
	function *ir.Func
}

// annotations are the name and decorations of an id or a member.
type annotations struct {
	name string
	// decorations each start with their number.
	decorations [][]uint32
}

// number returns the first operand of a decoration.
func (a *annotations) number(decoration uint32) types.Optional {
	for _, words := range a.decorations {
		if words[0] == decoration && len(words) > 1 {
			return types.Some(int(min(words[1], math.MaxInt32)))
		}
	}
	return 0
}

func (a *annotations) has(decoration uint32) bool {
	return slices.ContainsFunc(a.decorations, func(words []uint32) bool { return words[0] == decoration })
}

func (r *reader) id(id uint32) *entity {
	if r.ids[id] == nil {
		r.ids[id] = &entity{}
	}
	return r.ids[id]
}

func (e *entity) member(i uint32) *annotations {
	if e.members[i] == nil {
		if e.members == nil {
			e.members = map[uint32]*annotations{}
		}
		e.members[i] = &annotations{}
	}
	return e.members[i]
}

func (e *entity) is(op spv.Op) bool { return e.definition != nil && e.definition.Op == op }

// survey indexes the module: what defines each id, what is said about it, and where functions lie.
func (r *reader) survey(decoded *spv.Module) {
	all := locate(decoded)
	r.declarations, r.in = all, &instruction{word: spv.HeaderWords - 1}
	open := -1
	for i := range all {
		r.in = &all[i]
		if r.in.Result != 0 {
			r.id(r.in.Result).definition = r.in
		}
		switch r.in.Op {
		case spv.OpFunction:
			r.require(open < 0, "comes inside another function")
			open, r.declarations = i, all[:min(i, len(r.declarations))]
		case spv.OpFunctionEnd:
			r.require(open >= 0, "ends no function")
			r.id(all[open].Result).body, open = all[open+1:i], -1
		default:
			r.note(r.in.Op, r.in.Operands)
		}
	}
	if open >= 0 {
		r.fail("the module is truncated: it ends inside a function")
	}
}

func (r *reader) note(op spv.Op, operands []uint32) {
	switch op {
	case spv.OpCapability:
		if !slices.Contains(supportedCapabilities, operands[0]) {
			r.fail("the capability %s is not supported", spv.KindCapability.Name(operands[0]))
		}
	case spv.OpMemoryModel:
		r.require(operands[0] == spv.AddressingModelLogical, "must have Logical addressing")
	case spv.OpEntryPoint:
		r.entries = append(r.entries, r.in)
	case spv.OpName:
		r.id(operands[0]).name, _ = spv.String(operands[1:])
	case spv.OpMemberName:
		r.id(operands[0]).member(operands[1]).name, _ = spv.String(operands[2:])
	case spv.OpDecorate:
		r.decorate(&r.id(operands[0]).annotations, operands[1:])
	case spv.OpMemberDecorate:
		r.decorate(r.id(operands[0]).member(operands[1]), operands[2:])
	case spv.OpGroupDecorate:
		for _, target := range operands[1:] {
			r.decorate(&r.id(target).annotations, r.id(operands[0]).decorations...)
		}
	case spv.OpGroupMemberDecorate:
		for target := range slices.Chunk(operands[1:], 2) {
			r.decorate(r.id(target[0]).member(target[1]), r.id(operands[0]).decorations...)
		}
	case spv.OpTypePointer:
		r.noteClass(operands[0], r.id(operands[1]))
	case spv.OpImageSampleDrefImplicitLod, spv.OpImageSampleDrefExplicitLod, spv.OpImageSampleProjDrefImplicitLod,
		spv.OpImageSampleProjDrefExplicitLod, spv.OpImageDrefGather:
		if handle := r.id(operands[0]).definition; handle != nil && handle.Op != spv.OpSampledImage {
			r.id(handle.Type).compared = true
		}
	}
}

// maxDecorations is more than there are sorts of decoration, and keeps the search for one short.
const maxDecorations = 256

func (r *reader) decorate(a *annotations, decorations ...[]uint32) {
	r.unfold(len(decorations))
	a.decorations = append(a.decorations, decorations...)
	r.require(len(a.decorations) <= maxDecorations, "gives its target too many decorations")
}

func (r *reader) noteClass(class uint32, pointee *entity) {
	for range diag.MaxNesting {
		if pointee.is(spv.OpTypeArray) || pointee.is(spv.OpTypeRuntimeArray) {
			pointee = r.id(pointee.definition.Operands[0])
		}
	}
	if class != spv.StorageClassFunction && class != spv.StorageClassPrivate {
		pointee.class = class
	}
}

// identifier returns a name as one that a source could have, or the fallback with a number if there is none.
// glslang writes such names as "@entryPointOutput.colour" and "blend(vf3;f1;".
func identifier(name, fallback string, number uint32) string {
	name, _, _ = strings.Cut(name, "(")
	name = strings.Join(strings.FieldsFunc(name, func(c rune) bool {
		return c != '_' && (c < '0' || c > '9') && (c < 'a' || c > 'z') && (c < 'A' || c > 'Z')
	}), "_")
	switch {
	case name == "" && fallback != "":
		return fallback + strconv.Itoa(int(number))
	case name != "" && name[0] <= '9':
		return "_" + name
	}
	return name
}
