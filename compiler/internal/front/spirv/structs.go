package spirv

import (
	"fmt"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Struct and block types.

func (r *reader) structType(t *declaredType) {
	fields, name := r.fieldsOf(t), identifier(t.source.name, "Struct", r.in.Result)
	isBlock := t.source.has(spv.DecorationBlock) || t.source.has(spv.DecorationBufferBlock)
	inMemory := t.source.class != spv.StorageClassInput && t.source.class != spv.StorageClassOutput
	t.setMajorness(fields, isBlock)
	if isBlock {
		t.qualifyMembers(fields, inMemory)
	}
	if inMemory && t.source.member(0).has(spv.DecorationOffset) {
		r.reproduceLayout(t, fields, isBlock)
	}
	if isBlock {
		t.Type = types.NewBlock(name, fields)
	} else {
		t.Type = r.sharedStruct(name, fields)
	}
}

// fieldsOf reads a struct's members as the parts of t, and returns them without their layout.
func (r *reader) fieldsOf(t *declaredType) []types.Field {
	fields := make([]types.Field, len(r.in.Operands))
	for i, id := range r.in.Operands {
		part, notes := r.dataType(id), t.source.member(uint32(i))
		fields[i] = types.Field{Name: identifier(notes.name, "member", uint32(i)), Type: part.Type}
		fields[i].Precision, fields[i].Format = r.precisionOf(notes, part.Type), part.format
		t.parts, t.nested = append(t.parts, part), t.nested+1+part.nested
		t.orders |= t.ordersOf(i)
		if i == diag.MaxMembers || t.nested > diag.MaxNestedMembers {
			r.fail("too many members: a struct may have %d, and %d with those of its structs", diag.MaxMembers, diag.MaxNestedMembers)
		}
	}
	r.unfold(partCost * t.nested)
	return fields
}

// sharedStruct returns one type for all the copies that a struct has for its layouts.
func (r *reader) sharedStruct(name string, fields []types.Field) *types.Type {
	key := []byte(name)
	for _, field := range fields {
		key = fmt.Appendf(key, " %s %p %d %d %d", field.Name, field.Type, field.Precision, field.Majorness, field.Offset)
	}
	if r.structs[string(key)] == nil {
		r.structs[string(key)] = types.NewStruct(name, fields)
	}
	return r.structs[string(key)]
}

// qualifyMembers gives a block's fields their qualifiers. The flags that all have go to the block.
func (t *declaredType) qualifyMembers(fields []types.Field, inMemory bool) {
	common := types.MemoryFlags | types.Patch
	for i := range fields {
		notes := t.source.member(uint32(i))
		qualify(&fields[i].Qualifiers, notes)
		if !inMemory {
			fields[i].XfbOffset = notes.number(spv.DecorationOffset)
		}
		if !t.source.has(spv.DecorationBufferBlock) && t.source.class != spv.StorageClassStorageBuffer {
			fields[i].Flags &^= types.MemoryFlags
		}
		common &= fields[i].Flags
	}
	for i := range fields {
		fields[i].Flags &^= common
		t.qualifiers.Flags = common
	}
}
