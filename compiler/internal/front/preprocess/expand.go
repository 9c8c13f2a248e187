package preprocess

import (
	"strconv"

	"github.com/selenite/selenite/compiler/internal/diag"
)

// context is a list of tokens to be read before the source goes on. Expansion pushes one and rescans
// it with a loop, so a chain of macros costs no stack; only arguments inside arguments recurse.
type context struct {
	tokens []Token
	// macro is the one being expanded, which stays disabled until the context is left.
	macro *Macro
	// use is the span to give the tokens, when they are a macro's body read in place.
	use diag.Span
	// lead is the spacing of the macro's name, which the first token takes over.
	lead tokenFlags
	// sealed contexts end in EOF, and do not run on into what lies beneath.
	sealed bool
}

func (p *preprocessor) unexpanded() Token {
	for len(p.contexts) > 0 && !p.result.Abandoned {
		last := len(p.contexts) - 1
		c := &p.contexts[last]
		if len(c.tokens) > 0 {
			return p.takeFrom(c)
		}
		if c.sealed {
			return Token{}
		}
		if c.macro != nil {
			c.macro.active = false
		}
		p.contexts = p.contexts[:last]
	}
	return p.fromSource()
}

func (p *preprocessor) takeFrom(c *context) Token {
	token := c.tokens[0]
	token.flags |= c.lead
	c.tokens, c.lead = c.tokens[1:], 0
	if c.use.IsValid() {
		token = token.usedAt(c.use)
	}
	if token.Kind == Ident {
		if macro := p.lookup(token.Text); macro != nil && macro.active {
			token.flags |= painted
		}
	}
	return token
}

func (t Token) usedAt(use diag.Span) Token {
	t.Span = use
	t.flags |= fromBody
	return t
}

// expanded returns the next token that is not the use of a macro.
func (p *preprocessor) expanded() Token {
	for {
		token := p.unexpanded()
		if token.Kind != Ident || token.flags&painted != 0 {
			return token
		}
		if p.inCondition && token.Text == "defined" {
			return p.defined(token)
		}
		macro := p.lookup(token.Text)
		switch {
		case macro == nil || macro.FunctionLike && !p.acceptOpening():
			return token
		case macro.origin == predefined && macro.body == nil:
			return p.place(token)
		}
		p.expand(macro, token)
	}
}

func (p *preprocessor) acceptOpening() bool {
	next := p.unexpanded()
	if next.Kind != LParen && next.Kind != EOF {
		p.contexts = append(p.contexts, context{tokens: []Token{next}})
	}
	return next.Kind == LParen
}

// place gives the value of __LINE__ or __FILE__. Inside a macro, the line is where its use ends.
func (p *preprocessor) place(token Token) Token {
	value := p.lexer.number
	if token.Text == "__LINE__" {
		file := p.Sources.File(token.Span.End - 1)
		value = file.PresentedLine(file.Line(file.Offset(token.Span.End - 1)))
	}
	token.Kind, token.Text = Number, strconv.Itoa(value)
	return token
}

func (p *preprocessor) expand(macro *Macro, name Token) {
	use := name.Span
	var arguments []argument
	if macro.FunctionLike {
		var closing Token
		if arguments, closing = p.readArguments(macro, name); closing.Kind != RParen {
			return
		}
		if p.Sources.File(closing.Span.Start) == p.Sources.File(use.Start) {
			use = use.To(closing.Span)
		}
	}
	if name.flags&fromBody == 0 && macro.origin != predefined {
		p.Sources.Expansions = append(p.Sources.Expansions, diag.Expansion{Use: use, Definition: macro.Definition})
	}
	if !p.spend(len(macro.body), use) {
		return
	}
	c := context{tokens: macro.body, macro: macro, use: use, lead: name.flags & spacing}
	if macro.rewrites {
		c.tokens, c.use = p.substitute(macro, arguments, use), diag.Span{}
	}
	macro.active = true
	p.contexts = append(p.contexts, c)
}

// expandAll expands tokens by themselves, as an argument or a directive's operands are.
func (p *preprocessor) expandAll(tokens []Token) []Token {
	if !p.mayExpand(tokens) {
		return tokens
	}
	if p.nesting == diag.MaxNesting {
		p.abandon(tokens[0].Span, "macro arguments are nested more than %d deep", diag.MaxNesting)
		return nil
	}
	p.nesting++
	depth := len(p.contexts)
	p.contexts = append(p.contexts, context{tokens: tokens, sealed: true})
	var out []Token
	for token := p.expanded(); token.Kind != EOF; token = p.expanded() {
		out = append(out, token)
	}
	p.contexts = p.contexts[:depth]
	p.nesting--
	return out
}

func (p *preprocessor) mayExpand(tokens []Token) bool {
	for _, token := range tokens {
		if token.Kind == Ident && (p.inCondition || p.lookup(token.Text) != nil) {
			return true
		}
	}
	return false
}
