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
		return name == "VULKAN" && p.isVulkan() || p.hasReservedPrefix(name)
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

// hasReservedPrefix knows the prefixes of built-ins and of the macros that another version may predefine.
func (p *printer) hasReservedPrefix(name string) bool {
	return strings.HasPrefix(name, "gl_") || !p.isSource && strings.HasPrefix(name, "GL_")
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
	if text != "" && isDigit(text[0]) || p.hasReservedPrefix(text) {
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
		name = base
		if isDigit(base[len(base)-1]) {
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
		delete(p.visible, released.name)
		if released.name != released.base {
			p.suffixes[released.base] = released.suffix
		}
	}
	p.locals = p.locals[:count]
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool { return c == '_' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }
