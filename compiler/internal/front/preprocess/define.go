package preprocess

import (
	"slices"
	"strconv"
	"strings"
)

// maxParameters is the most that a macro may have.
const maxParameters = 255

type origin uint8

const (
	fromSource origin = iota
	fromCommandLine
	predefined
)

func lengthBit(name string) uint32 { return 1 << (len(name) % 32) }

func (p *preprocessor) mayBeMacro(name string) bool {
	return p.lengths[name[0]]&lengthBit(name) != 0 || name[0] == 'G'
}

func (p *preprocessor) lookup(name string) *Macro {
	if p.lengths[name[0]]&lengthBit(name) != 0 {
		if macro := p.macros[name]; macro != nil {
			return macro
		}
	}
	if name[0] == 'G' && strings.HasPrefix(name, "GL_") && p.offersExtension(name) {
		return p.predefineNumber(name, 1)
	}
	return nil
}

func (p *preprocessor) offersExtension(name string) bool {
	return !p.HLSL && (isOwnExtension(name) || p.HasExtension != nil && p.HasExtension(name, p.result.Version))
}

// isOwnExtension knows the extensions that concern only the preprocessor. They are always on.
func isOwnExtension(name string) bool {
	return name == "GL_GOOGLE_include_directive" || name == "GL_GOOGLE_cpp_style_line_directive"
}

func (p *preprocessor) install(macro *Macro) *Macro {
	p.macros[macro.Name] = macro
	p.lengths[macro.Name[0]] |= lengthBit(macro.Name)
	return macro
}

func (p *preprocessor) predefineNumber(name string, value int) *Macro {
	return p.install(&Macro{Name: name, origin: predefined, body: []Token{{Kind: Number, Text: strconv.Itoa(value)}}})
}

func (p *preprocessor) predefine() {
	// These two have no body: their values depend on the place of use.
	p.install(&Macro{Name: "__LINE__", origin: predefined})
	p.install(&Macro{Name: "__FILE__", origin: predefined})
	if !p.HLSL {
		p.predefineGLSL(p.result.Version)
	}
	source := p.lexer
	for _, definition := range p.Defines {
		name, value, hasValue := strings.Cut(definition, "=")
		if !hasValue {
			value = "1"
		}
		file := p.Sources.Add("<command line>", name+" "+value)
		p.open(file)
		p.define(p.readLine(Token{Span: file.Span(0, 0)}), fromCommandLine)
	}
	p.lexer = source
}

func (p *preprocessor) predefineGLSL(version Version) {
	p.predefineNumber("__VERSION__", version.Number)
	if version.ES {
		p.predefineNumber("GL_ES", 1)
	}
	if version.ES || version.Number >= 130 {
		p.predefineNumber("GL_FRAGMENT_PRECISION_HIGH", 1)
	}
	if !version.ES && version.Number >= 150 {
		p.predefineNumber("GL_core_profile", 1)
	}
	if version.Compatibility {
		p.predefineNumber("GL_compatibility_profile", 1)
	}
	if p.Vulkan {
		p.predefineNumber("VULKAN", 100)
	}
}

// changeableName reads the name in a #define or #undef, and reports whether the source may change it.
func (p *preprocessor) changeableName(l *line, from origin) (Token, bool) {
	name, ok := p.expect(l, Ident, "the name of a macro")
	if !ok || from == fromCommandLine {
		return name, ok
	}
	switch existing := p.lookup(name.Text); {
	case name.Text == "defined":
		p.errors.Errorf(name.Span, "'defined' cannot be the name of a macro")
	case existing != nil && existing.origin == predefined && name.Text != "VULKAN":
		p.errors.Errorf(name.Span, "the predefined macro %s cannot be changed", name.Text)
	case !p.HLSL && strings.HasPrefix(name.Text, "GL_"):
		p.errors.Errorf(name.Span, "macro names that start with GL_ are reserved")
	default:
		return name, true
	}
	return name, false
}

func (p *preprocessor) undefine(l *line) {
	if name, ok := p.changeableName(l, fromSource); ok {
		delete(p.macros, name.Text)
		p.expectEnd(l)
	}
}

func (p *preprocessor) define(l *line, from origin) {
	name, ok := p.changeableName(l, from)
	if !ok {
		return
	}
	macro := &Macro{Name: name.Text, Span: name.Span, Definition: l.span, origin: from}
	if next := l.peek(); next.Kind == LParen && next.flags&afterSpace == 0 {
		l.next()
		macro.FunctionLike = true
		if !p.readParameters(macro, l) {
			return
		}
	}
	macro.readBody(l)
	if old := p.macros[macro.Name]; old != nil && from == fromSource && old.origin != predefined && !old.sameAs(macro) {
		report := p.errors.Errorf
		if p.HLSL {
			report = p.errors.Warnf
		}
		was := p.Sources.Position(old.Span.Start)
		report(name.Span, "the macro %s is defined again, differently", name.Text).
			Note("it was defined at %s:%d; #undef it first", was.File.Name, was.Line)
	}
	p.result.Macros = append(p.result.Macros, p.install(macro))
}

func (p *preprocessor) readParameters(macro *Macro, l *line) bool {
	if l.accept(RParen) {
		return true
	}
	for {
		if p.HLSL && len(l.tokens) >= 3 && spell(l.tokens[:3]) == "..." {
			l.tokens, macro.variadic = l.tokens[3:], true
			macro.Parameters = append(macro.Parameters, "__VA_ARGS__")
			_, ok := p.expect(l, RParen, "')'")
			return ok
		}
		name, ok := p.expect(l, Ident, "the name of a parameter")
		switch {
		case !ok:
			return false
		case slices.Contains(macro.Parameters, name.Text):
			p.errors.Errorf(name.Span, "the macro already has a parameter named %s", name.Text)
			return false
		case len(macro.Parameters) == maxParameters:
			p.errors.Errorf(name.Span, "a macro may have at most %d parameters", maxParameters)
			return false
		}
		macro.Parameters = append(macro.Parameters, name.Text)
		if !l.accept(Comma) {
			_, ok := p.expect(l, RParen, "',' or ')'")
			return ok
		}
	}
}

func (m *Macro) readBody(l *line) {
	m.body = slices.Clone(l.tokens)
	for i := range m.body {
		token := &m.body[i]
		if i == 0 {
			token.flags &^= spacing
		}
		if index := slices.Index(m.Parameters, token.Text); index >= 0 {
			token.Kind, token.index = parameter, uint16(index)
		}
		m.rewrites = m.rewrites || token.Kind == parameter || token.Kind == hashHash
	}
}

func (m *Macro) sameAs(other *Macro) bool {
	return m.FunctionLike == other.FunctionLike && slices.Equal(m.Parameters, other.Parameters) &&
		slices.EqualFunc(m.body, other.body, func(a, b Token) bool { return a.Text == b.Text && a.flags == b.flags })
}
