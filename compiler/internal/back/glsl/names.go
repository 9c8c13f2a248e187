package glsl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// namer hands out identifiers. No name ever hides another, so a use never needs checking.
type namer struct {
	obfuscates bool
	// visible holds the names in scope; locals lists those of the current function, the innermost last.
	visible map[string]bool
	locals  []local
	// suffixes holds the last number that was added to each name.
	suffixes map[string]int
	// ops are those in the output, whose functions a variable must not hide.
	ops ir.OpSet

	typeNames  map[*types.Type]string
	fieldNames map[*types.Type][]string
	specNames  map[*ir.Spec]string
	// fieldOrigins gives the module's field for one in a block that was laid out again.
	fieldOrigins map[*types.Field]*types.Field
	renamed      *ir.Renames
}

// local is a name in a function, with the last suffix that its base had before it.
type local struct {
	name, base string
	suffix     int
}

func newNamer(obfuscates bool) namer {
	return namer{obfuscates: obfuscates, visible: map[string]bool{"main": true}, suffixes: map[string]int{},
		typeNames: map[*types.Type]string{}, fieldNames: map[*types.Type][]string{}, specNames: map[*ir.Spec]string{},
		fieldOrigins: map[*types.Field]*types.Field{},
		renamed: &ir.Renames{Globals: map[*ir.Global]string{}, Blocks: map[*ir.Global]string{},
			Structs: map[*types.Type]string{}, Fields: map[*types.Field]string{}, Specs: map[*ir.Spec]string{}}}
}

// nameKind decides which predefined names an identifier must avoid.
type nameKind uint8

const (
	fieldName nameKind = iota
	localName
	globalName
	interfaceName
	functionName
)

// isReserved reports whether the dialect keeps a name from being used so.
func (p *printer) isReserved(name string, kind nameKind) bool {
	if !p.target.IsTaken(name) {
		return name == "VULKAN" && p.isVulkan() || !p.isSource && strings.HasPrefix(name, "GL_")
	}
	wasAccepted := p.isSource && (kind == interfaceName || kind == fieldName)
	overloads := builtins.Overloads(name)
	switch {
	case overloads == nil:
		return !wasAccepted
	case kind == fieldName:
		return false
	case kind == functionName, kind != localName && !wasAccepted && p.version.AtLeast(0, 300):
		return true
	}
	return slices.ContainsFunc(overloads, func(f *builtins.Function) bool { return p.ops.Has(f.Op) })
}

// identifier makes any text a legal identifier, which is empty if the text has nothing to offer.
func (p *printer) identifier(text string) string {
	isPlain := p.isSource || !strings.Contains(text, "__")
	for i := range len(text) {
		isPlain = isPlain && isWordByte(text[i])
	}
	if !isPlain {
		text = strings.Join(strings.FieldsFunc(text, func(c rune) bool { return c == '_' || c > 'z' || !isWordByte(byte(c)) }), "_")
	}
	if text != "" && isDigit(text[0]) || strings.HasPrefix(text, "gl_") {
		return "_" + text
	}
	return text
}

// unusedName returns the name nearest to the wanted one that is neither reserved nor in a set, and adds it.
func (p *printer) unusedName(wanted, fallback string, kind nameKind, used map[string]bool) string {
	base := cmp.Or(p.identifier(wanted), fallback)
	name := base
	if (p.isReserved(name, kind) || used[name] && kind == interfaceName && wanted != "") && !strings.HasSuffix(name, "_") {
		name += "_"
	}
	for used[name] || name != base && p.isReserved(name, kind) {
		p.suffixes[base] = max(p.suffixes[base], 1) + 1
		if name = base; isDigit(base[len(base)-1]) {
			name += "_"
		}
		name += strconv.Itoa(p.suffixes[base])
	}
	used[name] = true
	return name
}

// claim names something outside the interface.
func (p *printer) claim(wanted, fallback string, kind nameKind) string {
	if !p.obfuscates {
		return p.unusedName(wanted, fallback, kind, p.visible)
	}
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for n := len(p.locals); ; n++ {
		var name []byte
		for rest := n; rest >= 0; rest = rest/len(letters) - 1 {
			name = append(name, letters[rest%len(letters)])
		}
		if short := string(name); !p.visible[short] && !p.target.IsTaken(short) {
			p.visible[short] = true
			return short
		}
	}
}

func (p *printer) claimLocal(wanted, fallback string) string {
	claimed := local{base: cmp.Or(wanted, fallback)}
	claimed.suffix = p.suffixes[claimed.base]
	claimed.name = p.claim(wanted, fallback, localName)
	p.locals = append(p.locals, claimed)
	return claimed.name
}

// releaseLocals ends the scope that began when there were so many locals.
func (p *printer) releaseLocals(count int) {
	for _, released := range slices.Backward(p.locals[count:]) {
		if delete(p.visible, released.name); released.name != released.base {
			p.suffixes[released.base] = released.suffix
		}
	}
	p.locals = p.locals[:count]
}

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
	switch p.span = g.Span; {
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
		if g.blockName = wanted; spaces[wanted] == nil || slices.Contains(spaces[wanted], space) {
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
		if p.typeNames[t] = p.claim(t.Name, "Struct", globalName); p.obfuscates && !t.Block {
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

// valueType returns the type of a value, or of what it points at.
func valueType(v *ir.Value) *types.Type {
	if v.Type.Kind == types.Pointer {
		return v.Type.Elem
	}
	return v.Type
}

// fallbackName names a variable that the author did not.
func (v *variable) fallbackName() string {
	switch {
	case v.counter:
		return "i"
	case v.definition.Op == ir.OpParam:
		return "arg"
	case v.definition.Op == ir.OpSample || v.definition.Op == ir.OpImageLoad:
		return "texel"
	case v.typ == types.BoolType:
		return "cond"
	}
	return "tmp"
}
