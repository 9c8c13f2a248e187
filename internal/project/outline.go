package project

import "strings"

// outline is what conventions need to know of a text.
type outline struct {
	// mentions holds the offset where each of the hosts' names first occurs outside a comment.
	mentions map[string]int
	// uniforms holds the names that occur in a uniform declaration.
	uniforms map[string]bool
	// version and extensions are those directives, where no #if encloses them.
	version    token
	extensions []token
	// hasMain and mayHaveMain report a main function outside every #if, and anywhere.
	hasMain, mayHaveMain bool
	// pastes reports a ##, which can spell names that the text never mentions.
	pastes bool
}

// outliner is the state of one walk over a text.
type outliner struct {
	outline
	text string
	// previous is the last token that is neither a comment nor a line's end.
	previous token
	// onLine counts such tokens on the current line.
	onLine             int
	conditionals       int
	inUniform, inBlock bool
}

func outlineOf(text string) *outline {
	o := &outliner{text: text}
	for t := range tokens(text) {
		switch t.kind {
		case comment:
			continue
		case newline:
			o.onLine = 0
			continue
		case mark:
			o.mark(t.text[0])
		case word:
			o.word(t)
		}
		o.previous = t
		o.onLine++
	}
	return &o.outline
}

func (o *outliner) mark(c byte) {
	switch {
	case c == '{' || c == '}':
		o.inBlock = o.inUniform && c == '{'
	case c == ';':
		o.inUniform = o.inBlock
	case c == '#' && o.previous.text == "#":
		o.pastes = true
	case c == '(' && o.previous.text == "main":
		o.mayHaveMain = true
		o.hasMain = o.hasMain || o.conditionals == 0
	}
}

func (o *outliner) word(t token) {
	if o.onLine == 1 && o.previous.text == "#" {
		o.directive(t.text, o.previous.offset)
		return
	}
	if isHostName(t.text) && !o.has(t.text) {
		Put(&o.mentions, t.text, t.offset)
	}
	if o.inUniform = o.inUniform || t.text == "uniform"; o.inUniform {
		Put(&o.uniforms, t.text, true)
	}
}

// directive notes the directive whose # is at an offset.
func (o *outliner) directive(name string, offset int) {
	switch name {
	case "if", "ifdef", "ifndef":
		o.conditionals++
	case "endif":
		o.conditionals--
	case "version", "extension":
		if o.conditionals != 0 {
			return
		}
		rest := o.text[offset:]
		line, _, _ := strings.Cut(rest[:lineLength(rest)], "/")
		if name == "extension" {
			o.extensions = append(o.extensions, token{text: line, offset: offset})
		} else if o.version.text == "" {
			o.version = token{text: line, offset: offset}
		}
	}
}

// isHostName accepts every name that has is asked about. Few others pass, which keeps an outline cheap.
func isHostName(name string) bool {
	switch name {
	case "mainImage", "transition", "progress", "ratio", "v_texcoord", "surfacePosition":
		return true
	}
	isShadertoys := len(name) > 1 && name[0] == 'i' && 'A' <= name[1] && name[1] <= 'Z'
	return isShadertoys || strings.HasPrefix(name, pixelColorName) || strings.HasPrefix(name, outColorName)
}

// has reports whether the text mentions a name, which must be one that isHostName accepts.
func (o *outline) has(name string) bool {
	_, ok := o.mentions[name]
	return ok
}

// lacksMain reports whether a wrapper must supply main. Shadertoy shaders often carry one for
// other hosts behind an #if; a text that names its #version is taken to be complete.
func (o *outline) lacksMain() bool {
	return !o.hasMain && (!o.mayHaveMain || o.version.text == "")
}
