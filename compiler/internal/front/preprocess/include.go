package preprocess

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
)

func (p *preprocessor) include(l *line) {
	name, ok := p.includedName(l)
	switch {
	case !ok:
		return
	case p.Include == nil:
		p.abandon(l.span, "cannot include %q: there are no files to include here", name)
		return
	case len(p.includers) == diag.MaxIncludeDepth:
		p.abandon(l.span, "#include is nested more than %d deep", diag.MaxIncludeDepth)
		return
	}
	path, text, err := p.Include(name, p.lexer.file)
	if err != nil {
		p.abandon(l.span, "cannot include %q: %v", name, err)
		return
	}
	// Charging each inclusion bounds files that include one another many times over.
	const tokensPerInclusion = 100
	if p.onlyOnce[path] || !p.spend(tokensPerInclusion, l.span) {
		return
	}
	file := p.Sources.Add(path, text)
	p.admit(file)
	p.includers = append(p.includers, p.lexer)
	p.open(file)
}

func (p *preprocessor) includedName(l *line) (string, bool) {
	if l.peek().Kind == Ident {
		l.tokens = p.expandAll(l.tokens)
	}
	if quoted := l.peek(); l.accept(String) {
		p.expectEnd(l)
		return strings.Trim(quoted.Text, `"`), true
	}
	end := slices.IndexFunc(l.tokens, func(t Token) bool { return t.Kind == Greater })
	if l.peek().Kind != Less || end < 0 {
		p.unexpected(l.peek(), `"file" or <file>`)
		return "", false
	}
	name := spell(l.tokens[1:end])
	l.tokens = l.tokens[end+1:]
	p.expectEnd(l)
	return name, true
}
