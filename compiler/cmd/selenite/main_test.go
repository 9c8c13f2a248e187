package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/selenite/selenite/internal/project"
)

const (
	grey   = "precision mediump float;\nuniform float level;\nvoid main() { gl_FragColor = vec4(level * (2.0 + 3.0)); }\n"
	broken = "precision mediump float;\nvoid main() {\n    gl_FragColor = missing;\n}\n"
)

type outcome struct {
	code     int
	out, err string
}

// selenite runs the command with standard input.
func selenite(stdin string, args ...string) outcome {
	var out, err strings.Builder
	code := run(args, console{strings.NewReader(stdin), &out, &err})
	return outcome{code, out.String(), err.String()}
}

// inDirectory makes a directory with files the working directory.
func inDirectory(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestFlags(t *testing.T) {
	inDirectory(t, map[string]string{
		"grey.frag":       grey,
		"point.vert.glsl": "void main() { gl_Position = vec4(SIZE); }",
		"uses.frag":       "#version 330\n#include \"tint.h\"\nout vec4 c; void main() { c = TINT; }",
		"lib/tint.h":      "#define TINT vec4(0.125)",
	})
	for line, want := range map[string]string{
		"grey.frag":                        "level * 5.0",
		"-":                                "level * 5.0",
		"grey.frag --glsl-version 300es":   "#version 300 es",
		"--emit=top grey.frag":             "define fastcc void @main()",
		"--emit spirv-text -g grey.frag":   "OpLine",
		"--emit reflect -O0 grey.frag":     `"name": "level"`,
		"--emit passes --verify grey.frag": "*** After inline",
		"point.vert.glsl -DSIZE=0.25":      "0.25",
		"point.vert.glsl -D SIZE":          "vec4(1.0)",
		"uses.frag -I lib":                 "0.125",
		"--help":                           "--glsl-version",
		"--list-passes":                    "inline",
		"--version":                        "selenite 0.",
	} {
		if got := selenite(grey, strings.Fields(line)...); got.code != 0 || !strings.Contains(got.out, want) {
			t.Errorf("selenite %s: got %+v, want %q", line, got, want)
		}
	}
}

func TestWrongUsageExitsWithTwo(t *testing.T) {
	for line, want := range map[string]string{
		"": "name one shader", "--wrong -": "--wrong", "--emit wrong -": "spirv-text", "--stage pixel -": "frag",
		"--disable wrong -": "inline", "absent.frag": "absent.frag", "- -o no/such/dir": "no/such/dir",
	} {
		if got := selenite(grey, strings.Fields(line)...); got.code != exitUsage || got.out != "" || !strings.Contains(got.err, want) {
			t.Errorf("selenite %s: got %+v, want %q", line, got, want)
		}
	}
}

func TestFailureIsLocatedAndLeavesTheOutputUntouched(t *testing.T) {
	inDirectory(t, map[string]string{"broken.frag": broken, "out.glsl": "earlier"})
	got := selenite("", "broken.frag", "-o", "out.glsl")
	kept, _ := os.ReadFile("out.glsl")
	if got.code != exitShader || !strings.HasPrefix(got.err, "broken.frag:3:20: error: ") || string(kept) != "earlier" {
		t.Errorf("got %+v, and the output holds %q", got, kept)
	}
}

func TestALinkCompilesWithItsOptions(t *testing.T) {
	fragment, err := project.EncodeLink(&project.Document{Program: project.Program{Source: grey, Options: project.Options{GLSLVersion: "330"}}})
	if err != nil {
		t.Fatal(err)
	}
	link := "https://example.org/selenite/index.html#" + fragment
	if got := selenite("", link); got.code != 0 || !strings.HasPrefix(got.out, "#version 330") {
		t.Errorf("got %+v", got)
	}
	if got := selenite("", link, "--glsl-version", "450"); !strings.HasPrefix(got.out, "#version 450") {
		t.Errorf("a flag did not override the link: %+v", got)
	}
}

func TestTwoShadersAreLinked(t *testing.T) {
	inDirectory(t, map[string]string{
		"a.vert":     "attribute vec4 p; varying vec4 used, spare; void main() { gl_Position = used = p; spare = sin(p); }",
		"a.frag":     "precision mediump float; varying vec4 used, spare; void main() { vec4 dead = spare; gl_FragColor = used; }",
		"wrong.frag": "precision mediump float;\nvarying vec2 used; void main() { gl_FragColor = used.xyxy; }",
	})
	if got := selenite("", "a.frag", "a.vert"); got.code != 0 || strings.Count(got.out, "void main") != 2 || strings.Contains(got.out, "spare") {
		t.Errorf("got %+v", got)
	}
	if got := selenite("", "a.vert", "a.frag", "--stage", "vert"); !strings.Contains(got.out, "gl_Position") || strings.Contains(got.out, "gl_FragColor") {
		t.Errorf("got %+v", got)
	}
	if got := selenite("", "a.vert", "wrong.frag"); got.code != exitShader || !strings.HasPrefix(got.err, "wrong.frag:2:") {
		t.Errorf("got %+v", got)
	}
}

func TestLinkKeepsTheShaderAndItsFlags(t *testing.T) {
	inDirectory(t, map[string]string{"broken.vert": broken})
	doc, err := project.DecodeLink(selenite("", "link", "broken.vert", "-O0", "-DN=2").out)
	if err != nil || doc.Source != broken || doc.Stage != "vert" || !doc.Options.O0 || doc.Options.Defines["N"] != "2" || doc.Compiler == "" {
		t.Errorf("got %+v, %v", doc, err)
	}
}

func TestALinkKeepsABinary(t *testing.T) {
	link := selenite(selenite(grey, "--emit", "spirv", "-").out, "link", "-")
	if got := selenite("", strings.TrimSpace(link.out)); !strings.Contains(got.out, "level * 5.0") {
		t.Errorf("got %+v from %+v", got, link)
	}
}
