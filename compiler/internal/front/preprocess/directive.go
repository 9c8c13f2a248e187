package preprocess

import (
	"math"
	"slices"
)

func (p *preprocessor) directive(l *line) {
	name := l.next()
	if name.Kind == EOF || p.conditionalDirective(name, l) || p.skipping() {
		return
	}
	switch name.Text {
	case "define":
		p.define(l, fromSource)
	case "undef":
		p.undefine(l)
	case "include":
		p.include(l)
	case "line":
		p.renumber(l)
	case "extension":
		p.extension(l)
	case "pragma":
		p.pragma(l)
	case "error":
		p.errors.Errorf(l.span, "#error %s", spell(l.tokens))
	case "version":
		if p.HLSL {
			p.errors.Errorf(l.span, "HLSL has no #version; is this GLSL?")
		} else {
			p.errors.Errorf(l.span, "#version must come once, before everything but comments")
		}
	default:
		if name.Kind == Ident {
			p.errors.Errorf(name.Span, "there is no directive #%s", name.Text)
		} else {
			p.unexpected(name, "the name of a directive")
		}
	}
}

func (p *preprocessor) pragma(l *line) {
	if len(l.tokens) == 1 && l.peek().Text == "once" {
		p.onlyOnce[p.lexer.file.Name] = true
		return
	}
	p.result.Pragmas = append(p.result.Pragmas, Pragma{Tokens: slices.Clone(l.tokens), Span: l.span, Before: len(p.result.Tokens)})
}

var behaviorNames = []string{Disable: "disable", Warn: "warn", Enable: "enable", Require: "require"}

func (p *preprocessor) extension(l *line) {
	name, ok := p.expect(l, Ident, "the name of an extension")
	if !ok {
		return
	}
	if _, ok := p.expect(l, Colon, "':'"); !ok {
		return
	}
	word := l.next()
	behavior := slices.Index(behaviorNames, word.Text)
	switch {
	case behavior < 0:
		p.unexpected(word, "require, enable, warn or disable")
	case name.Text == "all" && Behavior(behavior) >= Enable:
		p.errors.Errorf(word.Span, "the behaviour for all extensions can only be warn or disable")
	case isOwnExtension(name.Text):
		p.expectEnd(l)
	default:
		p.expectEnd(l)
		p.result.Extensions = append(p.result.Extensions,
			Extension{Name: name.Text, Behavior: Behavior(behavior), Span: l.span, Before: len(p.result.Tokens)})
	}
}

// renumber obeys #line.
func (p *preprocessor) renumber(l *line) {
	l.tokens = p.expandAll(l.tokens)
	number, ok := p.evaluate(l)
	if !ok {
		return
	}
	if number < 0 || number > math.MaxInt32 {
		p.errors.Errorf(l.span, "the line number %d is out of range", number)
		return
	}
	if len(l.tokens) > 0 && !l.accept(String) {
		source, ok := p.evaluate(l)
		if !ok {
			return
		}
		p.lexer.number = int(max(int32(source), 0))
	}
	p.expectEnd(l)
	// Before GLSL 3.30 the number is that of the directive's own line.
	if version := p.result.Version; !version.ES && version.Number < 330 {
		number++
	}
	file := p.lexer.file
	file.Renumber(file.Line(file.Offset(l.ending.Start))+1, int(number))
}
