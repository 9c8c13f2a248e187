package ir

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// This file prints the IR as it is held. The LLVM text that users see comes from back/llvm.

// String prints the module as it is held, regions and all, for tests and for finding faults.
func (m *Module) String() string {
	var out strings.Builder
	for _, g := range m.Globals {
		fmt.Fprintf(&out, "%s %s @%s\n", g.Space, g.Type, g.Name)
	}
	for _, f := range m.Funcs {
		out.WriteString(f.String())
	}
	return out.String()
}

func (f *Func) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "func %s(%s) %s\n", f.Name, declarations(f.Params), f.Result)
	f.Body.dump(&out, "  ")
	return out.String()
}

func (r *Region) dump(out *strings.Builder, indent string) {
	for _, v := range r.Values {
		out.WriteString(indent + v.Describe() + "\n")
		control := v.Control()
		if control == nil {
			continue
		}
		for i, region := range control.Regions {
			out.WriteString(indent + "region(" + declarations(region.Params) + ")")
			if v.Op == OpSwitch {
				fmt.Fprintf(out, " %+v", control.Cases[i])
			}
			out.WriteString("\n")
			region.dump(out, indent+"  ")
		}
		out.WriteString(indent + "results(" + declarations(control.Results) + ")\n")
	}
}

func declarations(values []*Value) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = v.typed()
	}
	return strings.Join(parts, ", ")
}

// Describe prints one instruction, with the types of its operands.
func (v *Value) Describe() string {
	text := v.Op.String()
	switch aux := v.aux.(type) {
	case *Value:
		text += " " + aux.String()
	case *Func:
		text += " " + aux.Name
	}
	switch {
	case v.Op == OpSwizzle || v.Op == OpMultiInsert:
		text += "." + Lanes(v.Imm).String()
	case v.Imm != 0 || v.Op == OpExtract || v.Op == OpInsert || v.Op == OpMember:
		text += "." + strconv.Itoa(int(v.Imm))
	}
	text += "(" + declarations(v.Args) + ")"
	if v.Type == types.VoidType && !v.Op.Is(OwnsRegions) {
		return text
	}
	return v.typed() + " = " + text
}

func (v *Value) typed() string {
	if v.Type == types.VoidType {
		return v.String()
	}
	return strings.TrimLeft(v.Precision.String()+" "+v.Type.String()+" "+v.String(), " ")
}

// String names the value as an operand.
func (v *Value) String() string {
	switch v.Op {
	case OpConst:
		return v.Constant().String()
	case OpGlobal:
		return "@" + v.Global().Name
	case OpUndef:
		return "undef"
	}
	if v.Name != "" {
		return "%" + v.Name + "." + strconv.Itoa(int(v.ID))
	}
	return "%" + strconv.Itoa(int(v.ID))
}

// String prints the constant's scalars, with brackets around each composite.
func (c *Constant) String() string {
	switch kind := c.Type.Kind; {
	case kind == types.Bool:
		return strconv.FormatBool(c.Bits[0] != 0)
	case kind.IsFloat():
		return strconv.FormatFloat(c.Float(0), 'g', -1, 8*kind.Bytes())
	case kind.IsSigned():
		return strconv.FormatInt(c.Int(0), 10)
	case kind.IsUnsigned():
		return strconv.FormatUint(c.Bits[0], 10)
	}
	parts := make([]string, c.Type.Members())
	for i := range parts {
		parts[i] = c.Member(i).String()
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
