package builtins

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Variable is a built-in variable or constant.
type Variable struct {
	Name  string
	Type  *types.Type
	Space types.Space
	// Qualifiers has the built-in, Patch, Flat and, for ES, the precision.
	types.Qualifiers
	// Constant is the value of a constant such as gl_MaxDrawBuffers, whose Space is Private.
	Constant *ir.Constant
	// Block is gl_PerVertex or gl_PerFragment for a member of that anonymous block.
	Block string
	// MaxLen bounds an array that has no length until it is redeclared or indexed.
	MaxLen int
}

type variableRow struct {
	name, block   string
	typ           typeIndex
	space         types.Space
	builtin       types.Builtin
	precision     types.Precision
	interpolation types.Interpolation
	flags         types.Flags
	unsized       bool
	length        uint8
	when          Availability
	value         [3]int32
}

func (r *variableRow) isConstant() bool { return r.builtin == types.NotBuiltin }

func findVariable(name string, p point) *variableRow {
	if !strings.HasPrefix(name, "gl_") {
		return nil
	}
	for i := range variableRows {
		if row := &variableRows[i]; row.name == name && row.when.holdsAt(p) {
			return row
		}
	}
	return nil
}

// Variable returns the available variable or constant with a name, or nil. Each call makes a new one,
// and for gl_in and gl_out a new block type.
func (t *Target) Variable(name string) *Variable {
	row := findVariable(name, t.point())
	if row == nil {
		return nil
	}
	return t.instantiate(row)
}

func (t *Target) instantiate(row *variableRow) *Variable {
	v := &Variable{Name: row.name, Type: allTypes()[row.typ], Space: row.space, Block: row.block,
		Qualifiers: types.Qualifiers{Builtin: row.builtin, Flags: row.flags, Interpolation: row.interpolation}}
	if t.Version.IsES() {
		v.Precision = row.precision
	}
	if row.builtin == types.BuiltinPerVertex {
		var fields []types.Field
		for _, member := range t.BlockMembers("gl_PerVertex", row.space) {
			fields = append(fields, types.Field{Name: member.Name, Type: member.Type, Qualifiers: member.Qualifiers})
		}
		v.Type = types.NewBlock("gl_PerVertex", fields)
	}
	switch {
	case row.isConstant():
		v.Constant = ir.Zero(v.Type)
		for i := range v.Constant.Bits {
			v.Constant.Bits[i] = ir.IntBits(types.Int, int64(row.value[i]))
		}
	case row.unsized:
		v.Type, v.MaxLen = types.ArrayOf(v.Type, 0), int(row.length)
	case row.length > 0:
		v.Type = types.ArrayOf(v.Type, int(row.length))
	}
	return v
}

// BlockMembers returns the members of gl_PerVertex or gl_PerFragment in order, or nil where the stage
// has no such input or output block.
func (t *Target) BlockMembers(block string, space types.Space) (members []*Variable) {
	from := *t
	if block == "gl_PerVertex" {
		if t.Stage > types.Geometry || t.Stage == types.Vertex && space == types.Input {
			return nil
		}
		// Wherever the block stands, it has what a vertex shader writes.
		from.Stage = types.Vertex
	} else if space != types.Input {
		return nil
	}
	p := from.point()
	for i := range variableRows {
		if row := &variableRows[i]; row.block == block && row.when.holdsAt(p) {
			member := t.instantiate(row)
			member.Space = space
			members = append(members, member)
		}
	}
	return members
}

// Limit returns the value of a constant such as "gl_MaxDrawBuffers", whatever the version.
func Limit(name string) int {
	for i := range variableRows {
		if row := &variableRows[i]; row.name == name {
			return int(row.value[0])
		}
	}
	panic("builtins: there is no constant " + name)
}
