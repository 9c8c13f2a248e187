package preprocess

import (
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
)

type argument struct {
	written, expanded []Token
	isExpanded        bool
}

// readArguments reads up to the closing bracket, which it returns unless the use is wrong.
func (p *preprocessor) readArguments(macro *Macro, name Token) ([]argument, Token) {
	arguments := make([]argument, 0, len(macro.Parameters))
	tokens := make([]Token, 0, 2*len(macro.Parameters))
	for depth, start := 0, 0; ; {
		token := p.unexpanded()
		if token.Kind == EOF || !p.spend(1, name.Span) {
			if !p.result.Abandoned {
				p.errors.Errorf(name.Span, "the arguments of the macro %s have no closing ')'", name.Text)
			}
			return nil, Token{}
		}
		inVariadic := macro.variadic && len(arguments) == len(macro.Parameters)-1
		if depth == 0 && (token.Kind == RParen || token.Kind == Comma && !inVariadic) {
			arguments, start = append(arguments, argument{written: tokens[start:]}), len(tokens)
			if token.Kind == RParen {
				return p.matchArguments(macro, name, arguments, token)
			}
			continue
		}
		switch token.Kind {
		case LParen:
			depth++
		case RParen:
			depth--
		}
		token.flags &^= startsLine
		tokens = append(tokens, token)
	}
}

func (p *preprocessor) matchArguments(macro *Macro, name Token, arguments []argument, closing Token) ([]argument, Token) {
	wanted := len(macro.Parameters)
	switch {
	case wanted == 0 && len(arguments) == 1 && len(arguments[0].written) == 0:
		return nil, closing
	case macro.variadic && len(arguments) == wanted-1:
		return append(arguments, argument{}), closing
	case len(arguments) != wanted:
		p.errors.Errorf(name.Span, "wrong number of arguments to the macro %s: it takes %d, and is given %d", name.Text, wanted, len(arguments))
		return nil, Token{}
	}
	return arguments, closing
}

// substitute builds a macro's body with its arguments in place and its operators applied.
func (p *preprocessor) substitute(macro *Macro, arguments []argument, use diag.Span) []Token {
	body := macro.body
	out := make([]Token, 0, 2*len(body))
	// The start of the body, like an empty argument, leaves nothing to paste onto.
	pasting, leftIsEmpty := false, true
	for i := 0; i < len(body) && !p.result.Abandoned; i++ {
		token, start := body[i], len(out)
		switch {
		case token.Kind == hashHash && (i == 0 || i == len(body)-1):
			p.errors.Errorf(use, "in the macro %s, '##' needs a token on each side", macro.Name)
			continue
		case token.Kind == hashHash:
			pasting = true
			continue
		case token.Kind == hash && p.HLSL && i+1 < len(body) && body[i+1].Kind == parameter:
			i++
			text := strconv.Quote(spell(arguments[body[i].index].written))
			p.spend(len(text), use)
			out = append(out, Token{Kind: String, Text: text}.usedAt(use))
		case token.Kind == parameter:
			// Unlike C, HLSL expands an argument before it pastes it.
			asWritten := !p.HLSL && (pasting || i+1 < len(body) && body[i+1].Kind == hashHash)
			tokens := p.argumentTokens(&arguments[token.index], asWritten)
			p.spend(len(tokens), use)
			out = append(out, tokens...)
		default:
			out = append(out, token.usedAt(use))
		}
		isEmpty := len(out) == start
		if !isEmpty {
			out[start].flags = out[start].flags&^spacing | token.flags&spacing
		}
		if pasting && !leftIsEmpty && !isEmpty && p.paste(&out[start-1], out[start], use) {
			out = append(out[:start], out[start+1:]...)
		}
		pasting, leftIsEmpty = false, isEmpty && (!pasting || leftIsEmpty)
	}
	return out
}

func (p *preprocessor) argumentTokens(a *argument, asWritten bool) []Token {
	if asWritten {
		return a.written
	}
	if !a.isExpanded {
		a.expanded, a.isExpanded = p.expandAll(a.written), true
	}
	return a.expanded
}

// paste joins right onto left, and reports whether they make one token.
func (p *preprocessor) paste(left *Token, right Token, use diag.Span) bool {
	if p.strict() && p.result.Version.Number < 310 {
		p.errors.Errorf(use, "this macro pastes tokens with '##', which needs GLSL ES 3.10 or desktop GLSL")
	}
	text := left.Text + right.Text
	if len(text) > maxTokenLength {
		p.abandon(use, "a name or number may have at most %d characters", maxTokenLength)
		return false
	}
	const bytesPerToken = 32
	p.spend(len(text)/bytesPerToken, use)
	kind, size := scan(text, p.HLSL)
	if size != len(text) {
		// HLSL's compilers leave the two side by side.
		if !p.HLSL {
			p.errors.Errorf(use, "pasting %s and %s does not make one token", left.describe(), right.describe())
		}
		return false
	}
	*left = Token{Kind: kind, Text: text, flags: left.flags & spacing}.usedAt(use)
	return true
}

// spell writes tokens out with a space wherever the source had any.
func spell(tokens []Token) string {
	var out strings.Builder
	for i, token := range tokens {
		if i > 0 && token.flags&afterSpace != 0 {
			out.WriteByte(' ')
		}
		out.WriteString(token.Text)
	}
	return out.String()
}
