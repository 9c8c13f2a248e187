package preprocess

import "github.com/selenite/selenite/compiler/internal/diag"

// conditional is an #if that has not reached its #endif.
type conditional struct {
	span diag.Span
	// dead marks one inside text that is itself left out.
	dead bool
	// live says whether the current group is kept, and taken whether any has been.
	live, taken bool
	pastElse    bool
}

func (p *preprocessor) skipping() bool {
	n := len(p.conditionals)
	return n > 0 && !p.conditionals[n-1].live
}

// conditionalDirective obeys the directives that count even in skipped text, and reports whether it met one.
func (p *preprocessor) conditionalDirective(name Token, l *line) bool {
	switch name.Text {
	case "if", "ifdef", "ifndef":
		p.openConditional(name, l)
	case "elif", "else", "endif":
		if len(p.conditionals) == 0 {
			p.errors.Errorf(l.span, "#%s has no #if", name.Text)
		} else {
			p.continueConditional(name, l)
		}
	default:
		return false
	}
	return true
}

func (p *preprocessor) openConditional(name Token, l *line) {
	if len(p.conditionals) == diag.MaxNesting {
		p.abandon(l.span, "conditionals are nested more than %d deep", diag.MaxNesting)
	}
	c := conditional{span: l.span, dead: p.skipping()}
	switch {
	case c.dead:
	case name.Text == "if":
		c.live = p.condition(l)
	default:
		if macro, ok := p.expect(l, Ident, "the name of a macro"); ok {
			c.live = (p.lookup(macro.Text) != nil) == (name.Text == "ifdef")
			p.expectEnd(l)
		}
	}
	c.taken = c.live || c.dead
	p.conditionals = append(p.conditionals, c)
}

func (p *preprocessor) continueConditional(name Token, l *line) {
	last := len(p.conditionals) - 1
	c := &p.conditionals[last]
	if name.Text != "elif" && !c.dead {
		p.expectEnd(l)
	}
	switch {
	case name.Text == "endif":
		p.conditionals = p.conditionals[:last]
	case c.pastElse:
		p.errors.Errorf(l.span, "#%s comes after #else", name.Text)
		c.live = false
	default:
		c.pastElse = name.Text == "else"
		c.live = !c.taken && (c.pastElse || p.condition(l))
		c.taken = c.taken || c.live
	}
}

func (p *preprocessor) condition(l *line) bool {
	p.inCondition = true
	l.tokens = p.expandAll(l.tokens)
	p.inCondition = false
	value, ok := p.evaluate(l)
	if ok {
		p.expectEnd(l)
	}
	return ok && value != 0
}

// defined replaces the operator of that name, and its operand, with 0 or 1.
func (p *preprocessor) defined(operator Token) Token {
	if operator.flags&fromBody != 0 && p.strict() {
		p.errors.Errorf(operator.Span, "in GLSL ES, 'defined' cannot come from a macro")
	}
	next := func() Token {
		token := p.unexpanded()
		if token.Kind == EOF {
			token.Span = operator.Span
		}
		return token
	}
	name := next()
	bracketed := name.Kind == LParen
	if bracketed {
		name = next()
	}
	result := Token{Kind: Number, Text: "0", Span: operator.Span}
	if name.Kind != Ident {
		p.unexpected(name, "the name of a macro after 'defined'")
		return result
	}
	if bracketed {
		if closing := next(); closing.Kind != RParen {
			p.unexpected(closing, "')'")
		}
	}
	if p.lookup(name.Text) != nil {
		result.Text = "1"
	}
	return result
}

func (p *preprocessor) reportOpenConditionals() {
	if p.result.Abandoned {
		return
	}
	for _, c := range p.conditionals {
		p.errors.Errorf(c.span, "this conditional has no #endif")
	}
}
