package project

import (
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Flags returns the command line's flags for the program's settings, quoted for a POSIX shell.
func (p *Program) Flags() (flags []string) {
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				flags = append(flags, flag+" "+shellWord(value))
			}
		}
	}
	o := &p.Options
	add("--lang", p.Language)
	add("--stage", p.Stage)
	add("--entry", p.Entry)
	add("--convention", string(p.Convention))
	add("--env", o.Env)
	add("--glsl-version", o.GLSLVersion)
	add("--target", o.Target)
	add("--enable", o.Enable...)
	add("--disable", o.Disable...)
	for _, macro := range slices.Sorted(maps.Keys(o.Defines)) {
		add("-D", macro+"="+o.Defines[macro])
	}
	if o.O0 {
		flags = append(flags, "-O0")
	}
	if o.FastMath {
		flags = append(flags, "--fast-math")
	}
	return flags
}

// CommandLine returns a shell command that compiles the Main tab. A lone text comes as a here-document.
// Anything else comes as the link, and so does text that a terminal would take for keys.
func (p *Program) CommandLine(link string) string {
	const end = "SHADER"
	words := strings.Join(append([]string{"selenite"}, p.Flags()...), " ")
	if len(p.Tabs)+len(p.IR) > 0 || p.Language == "spirv" || strings.Contains(p.Source, end) || strings.ContainsFunc(words+p.Source, isKey) {
		return "selenite " + shellWord(link)
	}
	return words + " - <<'" + end + "'\n" + strings.TrimSuffix(p.Source, "\n") + "\n" + end + "\n"
}

func isKey(r rune) bool { return r != '\n' && unicode.IsControl(r) }

func shellWord(text string) string {
	needsQuotes := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.=", r)
	}
	if !strings.ContainsFunc(text, needsQuotes) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Report is what a bug report says besides the document.
type Report struct {
	// Link is empty for a document that is too large for one.
	Link         string
	GPU, Browser string
	Problems     []string
}

// BugReport returns Markdown for an issue tracker. All that the user wrote stands in code blocks.
func (d *Document) BugReport(r Report) string {
	text := "## What happens, and what should\n\n\n\n## Repro\n\n"
	if r.Link == "" {
		text += "It is too large for a link; the project file is attached.\n"
	} else {
		text += "[Open it in Selenite](<" + r.Link + ">)\n"
	}
	text += codeBlock("Setting", "text", "Selenite "+d.Compiler+"\nOptions: "+strings.Join(d.Flags(), " ")+"\nGPU: "+r.GPU+"\nBrowser: "+r.Browser)
	if len(r.Problems) > 0 {
		text += codeBlock("Problems", "text", strings.Join(r.Problems, "\n"))
	}
	for _, tab := range AllTabs {
		if d.Has(tab) {
			text += codeBlock(tab.Title(), "glsl", d.Text(tab))
		}
	}
	return text
}

func codeBlock(title, language, code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += fence
	}
	return "\n### " + title + "\n\n" + fence + language + "\n" + strings.TrimSuffix(code, "\n") + "\n" + fence + "\n"
}
