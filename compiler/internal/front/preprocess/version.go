package preprocess

import (
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
)

var (
	esVersions      = []int{100, 300, 310, 320}
	desktopVersions = []int{110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460}
)

// begin reads #version if it comes first, and then defines the macros that exist from the start.
func (p *preprocessor) begin() {
	p.advance()
	if p.result.Abandoned {
		return
	}
	if !p.HLSL {
		p.readLeadingVersion()
		p.lexer.continuesComments = p.continuesComments()
	}
	p.predefine()
}

func (p *preprocessor) readLeadingVersion() {
	for {
		// The version is not known yet, and most versions continue comments.
		p.lexer.continuesComments = true
		// Look ahead with a copy whose complaints go nowhere.
		ahead := *p.lexer
		ahead.errors = &diag.List{}
		first := ahead.next()
		for first.Kind == newline {
			first = ahead.next()
		}
		if first.Kind == EOF && !ahead.errors.HasErrors() && p.advance() {
			continue
		}
		if first.Kind == hash && ahead.next().Text == "version" {
			for p.lexer.next().Kind != hash {
			}
			p.version(p.readLine(first))
		}
		return
	}
}

func (p *preprocessor) version(l *line) {
	l.next()
	token, ok := p.expect(l, Number, "a version number")
	if !ok {
		return
	}
	number, _ := strconv.Atoi(token.Text)
	profile := l.peek()
	if !l.accept(Ident) {
		profile.Text = ""
	}
	p.expectEnd(l)
	version := Version{Number: number, ES: slices.Contains(esVersions, number), Span: l.span}
	if !version.ES && !slices.Contains(desktopVersions, number) {
		p.errors.Errorf(token.Span, "there is no GLSL version %s", token.Text).
			Note("the versions are 100, 300 es, 310 es, 320 es, 110 to 150, 330, and 400 to 460")
		version.ES = profile.Text == "es" || number < desktopVersions[0]
		version.Number = nearestVersion(number, version.ES)
	} else {
		version.Compatibility = p.checkProfile(version, profile)
	}
	file := p.lexer.file
	if version.ES && number >= 300 && strings.ContainsAny(file.Text[:file.Offset(l.span.Start)], "\r\n") {
		p.errors.Errorf(l.span, "#version %d es must be on the first line, before any comment or blank line", number)
	}
	p.result.Version = version
}

func nearestVersion(number int, es bool) int {
	versions := desktopVersions
	if es {
		versions = esVersions
	}
	index, _ := slices.BinarySearch(versions, number)
	return versions[min(index, len(versions)-1)]
}

func (p *preprocessor) checkProfile(version Version, profile Token) (compatibility bool) {
	switch {
	case version.ES && version.Number >= 300:
		if profile.Text != "es" {
			p.errors.Errorf(version.Span, "version %d needs the profile es: write #version %d es", version.Number, version.Number)
		}
	case profile.Text == "":
	case version.Number < 150:
		p.errors.Errorf(profile.Span, "version %d has no profiles", version.Number)
	case profile.Text == "compatibility":
		return true
	case profile.Text != "core":
		p.errors.Errorf(profile.Span, "the profiles of version %d are core and compatibility", version.Number)
	}
	return false
}
