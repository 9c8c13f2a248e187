package preprocess

import (
	"strconv"
	"strings"
)

// Text prints the preprocessed source, which reads back as the same tokens. Lines break where the
// source's did, and are indented by their braces.
func (r *Result) Text() string {
	var out strings.Builder
	if r.Version.Span.IsValid() {
		out.WriteString(r.Version.directive())
	}
	extensions, pragmas := r.Extensions, r.Pragmas
	depth := 0
	for i, token := range r.Tokens {
		for ; len(extensions) > 0 && extensions[0].Before <= i; extensions = extensions[1:] {
			startLine(&out)
			out.WriteString("#extension " + extensions[0].Name + " : " + behaviorNames[extensions[0].Behavior] + "\n")
		}
		for ; len(pragmas) > 0 && pragmas[0].Before <= i; pragmas = pragmas[1:] {
			startLine(&out)
			out.WriteString("#pragma " + spell(pragmas[0].Tokens) + "\n")
		}
		if token.Kind == RBrace {
			depth--
		}
		switch {
		case token.Kind == EOF:
			startLine(&out)
		case i == 0 || token.flags&startsLine != 0:
			const deepestIndent = 16
			startLine(&out)
			out.WriteString(strings.Repeat("    ", min(max(depth, 0), deepestIndent)))
		case token.flags&afterSpace != 0 || wouldMerge(r.Tokens[i-1], token):
			out.WriteByte(' ')
		}
		out.WriteString(token.Text)
		if token.Kind == LBrace {
			depth++
		}
	}
	return out.String()
}

func (v Version) directive() string {
	profile := ""
	switch {
	case v.ES && v.Number >= 300:
		profile = " es"
	case v.Compatibility:
		profile = " compatibility"
	}
	return "#version " + strconv.Itoa(v.Number) + profile + "\n"
}

func startLine(out *strings.Builder) {
	if out.Len() > 0 && !strings.HasSuffix(out.String(), "\n") {
		out.WriteByte('\n')
	}
}

func wouldMerge(a, b Token) bool {
	_, size := scan(a.Text+b.Text, true)
	return size != len(a.Text) || a.Kind == Slash && (b.Text[0] == '/' || b.Text[0] == '*')
}
