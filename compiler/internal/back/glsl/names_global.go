package glsl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// request is a name that the interface asks for, and where the answer goes.
type request struct {
	wanted, fallback string
	grant            func(name string)
}

// grantAll serves first the requests that can have their very names, so that no change takes one.
func (p *printer) grantAll(requests []request, kind nameKind, used map[string]bool) {
	requests = slices.DeleteFunc(requests, func(r request) bool {
		exact := r.wanted != "" && !used[r.wanted] && p.identifier(r.wanted) == r.wanted && !p.isReserved(r.wanted, kind)
		if exact {
			used[r.wanted] = true
			r.grant(r.wanted)
		}
		return exact
	})
	for _, r := range requests {
		r.grant(p.unusedName(r.wanted, r.fallback, kind, used))
	}
}

func recordChange[K comparable](changes map[K]string, key K, before, after string) {
	if before != after {
		changes[key] = after
	}
}

// nameDeclarations names everything at global scope, the interface first.
func (p *printer) nameDeclarations(functions []*function) {
	var requests []request
	for _, g := range p.module.Globals {
		if g.Space.IsInterface() {
			requests = p.requestInterfaceNames(requests, p.globals[g])
		}
	}
	for _, s := range p.module.Specs {
		if s.ID.IsSet() && p.workgroupAxis(s) < 0 {
			requests = append(requests, request{s.Name, "constant", func(name string) {
				p.specNames[s] = name
				recordChange(p.renamed.Specs, s, s.Name, name)
			}})
		}
	}
	p.grantAll(requests, interfaceName, p.visible)
	p.nameBlocks()
	p.nameStructs()
	for _, g := range p.module.Globals {
		if state := p.globals[g]; !g.Space.IsInterface() {
			state.name = p.claim(g.Name, "global", globalName)
		} else if state.replacesBuiltin {
			state.name = p.unusedName(state.name, "", interfaceName, p.visible)
			p.renamed.Globals[g] = state.name
		}
	}
	p.nameFunctions(functions)
}

func (p *printer) requestInterfaceNames(requests []request, g *global) []request {
	p.span = g.Span
	switch {
	case p.nameAsBuiltin(g):
		return requests
	case g.IsBlock() && g.Name == "" && g.Type.Kind != types.Array && p.fieldNames[g.Type] == nil:
		return p.requestFieldNames(requests, g.Type)
	}
	return append(requests, request{g.Name, strings.TrimSuffix(g.Space.String(), "_constant") + "Value", func(name string) {
		g.name = name
		recordChange(p.renamed.Globals, g.original, g.Name, name)
	}})
}

func (p *printer) requestFieldNames(requests []request, t *types.Type) []request {
	names := make([]string, len(t.Fields))
	p.fieldNames[t] = names
	for i := range t.Fields {
		field := &t.Fields[i]
		if field.Builtin != types.NotBuiltin && t.Block || isBuiltinStruct(t) {
			names[i] = field.Name
			continue
		}
		requests = append(requests, request{field.Name, "member", func(name string) {
			names[i] = name
			recordChange(p.renamed.Fields, cmp.Or(p.fieldOrigins[field], field), field.Name, name)
		}})
	}
	return requests
}

// nameOfField returns the name of a struct's or block's member.
func (p *printer) nameOfField(t *types.Type, i int) string {
	if p.fieldNames[t] == nil {
		p.grantAll(p.requestFieldNames(nil, t), fieldName, map[string]bool{})
	}
	return p.fieldNames[t][i]
}

// nameBlocks lets blocks share a name if they belong to different interfaces, as GLSL does.
func (p *printer) nameBlocks() {
	spaces := map[string][]types.Space{}
	for _, original := range p.module.Globals {
		g := p.globals[original]
		if !g.IsBlock() || g.Builtin != types.NotBuiltin {
			continue
		}
		wanted, space := g.Type.Innermost().Name, g.Space
		if space == types.PushConstant {
			space = types.Uniform
		}
		g.blockName = wanted
		if spaces[wanted] == nil || slices.Contains(spaces[wanted], space) {
			g.blockName = p.unusedName(wanted, "Block", interfaceName, p.visible)
		}
		spaces[g.blockName] = append(spaces[g.blockName], space)
		recordChange(p.renamed.Blocks, original, wanted, g.blockName)
	}
}

func (p *printer) nameStructs() {
	for _, t := range p.structs {
		if p.structState[t].inInterface {
			p.typeNames[t] = p.unusedName(t.Name, "Struct", interfaceName, p.visible)
			recordChange(p.renamed.Structs, t, t.Name, p.typeNames[t])
			continue
		}
		p.typeNames[t] = p.claim(t.Name, "Struct", globalName)
		if p.obfuscates && !t.Block {
			p.fieldNames[t] = make([]string, len(t.Fields))
			for i := range t.Fields {
				p.fieldNames[t][i] = "m" + strconv.Itoa(i)
			}
		}
	}
}

// nameFunctions keeps a name for overloads, as long as their parameters differ.
func (p *printer) nameFunctions(functions []*function) {
	overloads := map[string][]*function{}
	for _, f := range functions[:len(functions)-1] {
		wanted := f.original.Name
		others := overloads[wanted]
		if len(others) == 0 || slices.ContainsFunc(others, f.hasParamsOf) {
			f.name, others = p.claim(wanted, "helper", functionName), nil
		} else {
			f.name = others[0].name
		}
		overloads[wanted] = append(others, f)
	}
	functions[len(functions)-1].name = "main"
}

func (f *function) hasParamsOf(other *function) bool {
	return slices.EqualFunc(f.code.Params, other.code.Params, func(a, b *ir.Value) bool { return valueType(a) == valueType(b) })
}
