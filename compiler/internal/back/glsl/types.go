package glsl

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

type structState struct{ listed, inInterface, declared bool }

func isBuiltinStruct(t *types.Type) bool { return strings.HasPrefix(t.Name, "gl_") && !t.Block }

// listStructs adds the structs in a type to those that the output declares.
func (p *printer) listStructs(t *types.Type, inInterface bool) {
	if t = t.Innermost(); t.Kind != types.Struct || p.structState[t].listed {
		return
	}
	p.structState[t] = structState{listed: true, inInterface: inInterface}
	if isBuiltinStruct(t) {
		p.typeNames[t] = t.Name
		return
	}
	for i := range t.Fields {
		p.listStructs(t.Fields[i].Type, inInterface)
	}
	p.structs = append(p.structs, t)
}

// declareStructs prints the structs in a type that are not declared yet.
func (p *printer) declareStructs(t *types.Type) {
	state := p.structState[t.Innermost()]
	if t = t.Innermost(); t.Kind != types.Struct || state.declared || isBuiltinStruct(t) {
		return
	}
	state.declared = true
	p.structState[t] = state
	for i := range t.Fields {
		p.declareStructs(t.Fields[i].Type)
	}
	p.paragraph()
	p.writeAll("struct ", p.typeNames[t])
	p.printMembers(t, func(i int) {})
	p.endLine(";")
	p.paragraph()
}

// printMembers prints the braces of a struct or block, and lets qualify start each member.
func (p *printer) printMembers(t *types.Type, qualify func(i int)) {
	p.endLine(" {")
	p.indent++
	for i := range t.Fields {
		p.startLine()
		qualify(i)
		p.declarator(t.Fields[i].Type, t.Fields[i].Precision, p.nameOfField(t, i))
		p.endLine(";")
	}
	if len(t.Fields) == 0 {
		p.startLine()
		p.endLine("int " + p.claim("", "unused", globalName) + ";")
	}
	p.indent--
	p.write("}")
}

// typeName spells a type without array dimensions.
func (p *printer) typeName(t *types.Type) string {
	if t.Scalar == types.Float && (t.Kind != types.Matrix || t.Len == t.Rows()) || t.Scalar == types.Int || t.Scalar == types.Bool {
		return t.String()
	}
	name, known := p.typeNames[t]
	if !known {
		name = t.String()
		p.typeNames[t] = name
		p.needWord(name)
	}
	return name
}

// printType spells a type as a constructor or a function's result does.
func (p *printer) printType(t *types.Type) {
	if t.Kind == types.Array {
		p.need(&arrayValues)
	}
	p.write(p.typeName(t.Innermost()))
	p.dimensions(t)
}

func (p *printer) dimensions(t *types.Type) {
	for ; t.Kind == types.Array; t = t.Elem {
		p.write("[")
		p.arrayLength(t)
		p.write("]")
		if t.Elem.Kind == types.Array {
			p.need(&arraysOfArrays)
		}
	}
}

func (p *printer) arrayLength(t *types.Type) {
	if spec, isSized := t.SpecLen.(*ir.Spec); isSized {
		p.printSpec(spec, anywhere)
	} else if t.Len > 0 {
		p.writeInt(t.Len)
	}
}

// declarator prints a precision, a type and a name.
func (p *printer) declarator(t *types.Type, precision types.Precision, name string) {
	p.printPrecision(t, precision)
	p.writeAll(p.typeName(t.Innermost()), " ", name)
	p.dimensions(t)
}

// printPrecision qualifies a type, unless the default does. What names no precision has the highest.
func (p *printer) printPrecision(t *types.Type, precision types.Precision) {
	if !t.TakesPrecision() || !p.version.IsES() && !p.isVulkan() {
		return
	}
	if precision == types.NoPrecision {
		precision = types.High
	}
	if precision != p.defaultPrecision(t.Innermost()) {
		p.writeAll(precision.String(), " ")
	}
}

func (p *printer) defaultPrecision(t *types.Type) types.Precision {
	switch {
	case !p.version.IsES():
		return types.High
	case t.Scalar == types.Float:
		return p.defaults.float
	case t.Kind != types.Opaque:
		return p.defaults.integer
	case t.Resource.Class == types.Texture:
		// Only Vulkan has these, and not every compiler predeclares their precision.
		return types.NoPrecision
	}
	return t.Resource.DefaultPrecision()
}

// isAssignedByParts reports whether the dialect can neither copy nor construct a type whole.
func (p *printer) isAssignedByParts(t *types.Type) bool {
	return t.IsAggregate() && t.Contains(func(part *types.Type) bool {
		return part.Kind == types.Array && (part.SpecLen != nil || !p.isCore(&arrayValues))
	})
}
