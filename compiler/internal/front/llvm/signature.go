package llvm

import (
	"cmp"
	"slices"
	"strings"

	lir "github.com/llir/llvm/ir"
	ltypes "github.com/llir/llvm/ir/types"

	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// readFuncs reads every signature before any body, and puts the entry point last.
func (r *reader) readFuncs() {
	entryName := "main"
	for _, n := range r.list(gla.EntryList) {
		entryName, r.at = n.text(0), n.span
	}
	defined := slices.DeleteFunc(slices.Clone(r.text.Funcs), func(f *lir.Func) bool { return len(f.Blocks) == 0 })
	entry := slices.IndexFunc(defined, func(f *lir.Func) bool { return f.GlobalName == entryName })
	r.require(entry >= 0, "the entry point @%s is not defined", entryName)
	for i, f := range defined {
		r.at = r.outline.bodies[i].header
		r.funcs[f] = r.signature(f)
		if i != entry {
			r.module.Funcs = append(r.module.Funcs, r.funcs[f])
		}
	}
	r.module.Funcs = append(r.module.Funcs, r.funcs[defined[entry]])
	for i, f := range defined {
		r.readBody(f, r.outline.bodies[i])
	}
	// The verifier has no place for what is wrong with the entry point.
	r.at = r.outline.bodies[entry].header
}

func (r *reader) signature(f *lir.Func) *ir.Func {
	signature, _ := r.attachment(f, gla.SignatureTag)
	name, _, _ := strings.Cut(f.GlobalName, "(")
	result, precision, _ := r.slot(signature, 0, f.Sig.RetType)
	made := ir.NewFunc(cmp.Or(authorsName(name), "function"), result)
	made.Precision, made.Loc = precision, r.module.NewLoc(r.at, 0)
	for i, param := range f.Params {
		t, precision, flags := r.slot(signature, i+1, param.Typ)
		v := made.AddParam(authorsName(param.LocalName), t, made.Loc)
		v.Precision, v.Flags = precision, flags
	}
	return made
}

// slot reads the result for 0, and then each parameter. The function may lack the signature node.
func (r *reader) slot(signature node, i int, written ltypes.Type) (*types.Type, types.Precision, ir.Flags) {
	h, space, precision, flags := hint{}, types.Function, types.NoPrecision, ir.ParamIn|ir.ParamOut
	if signature.Tuple != nil && signature.has(i) {
		n := signature.node(i)
		precision, h, space, flags = n.precision(0), r.hintAt(n, 1), types.Space(n.within(2, 0, int(types.Shared))), n.flags(3)
	}
	pointer, isPointer := written.(*ltypes.PointerType)
	if !isPointer || i == 0 {
		t := r.typeOf(written, h)
		if i > 0 || t != types.VoidType {
			r.requireValueType(t)
		}
		return t, precision, flags &^ ir.ParamOut
	}
	if space == types.Function {
		space = gla.AddressSpace(pointer.AddrSpace).Space(space)
	}
	return types.PointerTo(r.variableType(pointer.ElemType, h, space), space), precision, flags
}
