// Package llvm prints a module of any level as LLVM 14 text, in the dialect of package gla.
//
// Types, instructions and metadata are built and spelled by llir/llvm. This package strings their
// lines together itself, so that it knows where each one falls.
package llvm

import (
	lir "github.com/llir/llvm/ir"
	ltypes "github.com/llir/llvm/ir/types"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/gla"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Print returns the text of a module, with a mark for every instruction and declaration. It leaves the module as it is.
func Print(m *ir.Module) ir.Listing { return listingOf(m, false) }

// PrintSteady is Print with each value and block named after its id rather than counted, so that the
// texts from before and after a pass differ only where the pass changed something.
func PrintSteady(m *ir.Module) ir.Listing { return listingOf(m, true) }

func listingOf(m *ir.Module, steady bool) ir.Listing {
	p := &printer{module: m, steady: steady, globalNames: names{}, typeNames: names{}, types: map[*types.Type]ltypes.Type{},
		variables: map[*ir.Global]*variable{}, specs: map[*ir.Spec]*lir.Global{}, funcs: map[*ir.Func]*lir.Func{},
		intrinsics: map[string]*lir.Func{}, metadata: newMetadata()}
	p.funcs[m.Entry()] = lir.NewFunc(p.globalNames.unique(m.Entry().Name), ltypes.Void)
	for precision := types.NoPrecision; steady && precision <= types.High; precision++ {
		// These come first, so that no other node's going renumbers them.
		p.metadata.precision(precision)
	}
	p.declareGlobals()
	p.describeModule()
	bodies := make([]*function, len(m.Funcs))
	for i, f := range m.Funcs {
		bodies[i] = p.define(f)
	}
	p.describeStructs()

	var out listing
	out.line("; " + gla.LevelNames[m.Level] + " IR of a " + m.Stage.String() + " shader")
	p.writeGlobals(&out)
	for _, body := range bodies {
		body.write(&out)
	}
	p.writeIntrinsics(&out)
	p.metadata.write(&out)
	return ir.Listing{Text: out.text.String(), Marks: out.marks}
}

type printer struct {
	module                 *ir.Module
	steady                 bool
	globalNames, typeNames names

	types     map[*types.Type]ltypes.Type
	variables map[*ir.Global]*variable
	specs     map[*ir.Spec]*lir.Global
	funcs     map[*ir.Func]*lir.Func
	// intrinsics holds each declaration by its name and signature.
	intrinsics map[string]*lir.Func

	// These are in the order of printing.
	structs      []*types.Type
	globals      []declaration
	declarations []*lir.Func
	metadata     *metadataTable
}

// declaration is a line outside any function, with its source.
type declaration struct {
	line interface{ LLString() string }
	span diag.Span
}

func (p *printer) writeGlobals(out *listing) {
	out.paragraph()
	for _, t := range p.structs {
		out.line(p.types[t].String() + " = type " + p.types[t].LLString())
	}
	out.paragraph()
	for _, global := range p.globals {
		out.declaration(global.span)
		out.line(withDecimals(global.line.LLString()))
	}
}

func (p *printer) writeIntrinsics(out *listing) {
	out.paragraph()
	var used [len(attributeGroups)]bool
	for _, f := range p.declarations {
		out.line(f.LLString())
		used[f.FuncAttrs[0].(*lir.AttrGroupDef).ID] = true
	}
	out.paragraph()
	for i := range attributeGroups {
		if used[i] {
			out.line(attributeGroups[i].LLString())
		}
	}
}
