package project

import (
	"os/exec"
	"reflect"
	"strings"
	"testing"
)

func TestAShellReadsTheCommandLineAsText(t *testing.T) {
	const source = "// $(echo run) `echo run` 'quoted' \\\nvoid main() {}\n"
	p := Program{Source: source, Entry: "a'; echo run #", Options: Options{O0: true, Disable: []string{"gvn"}, Defines: map[string]string{"N": "$HOME *"}}}
	got, err := exec.Command("sh", "-c", `selenite() { printf '[%s]' "$@"; cat; }; `+p.CommandLine("link")).Output()
	if want := "[--entry][a'; echo run #][--disable][gvn][-D][N=$HOME *][-O0][-]" + source; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestWhatAHereDocumentCannotHoldGoesAsTheLink(t *testing.T) {
	for _, p := range []Program{{Source: "SHADER\necho run"}, {Source: "// \x1b[201~"}, {Entry: "\x03"}, {Tabs: map[Tab]string{Common: ""}}} {
		if got := p.CommandLine("https://example.org/#1.x"); got != "selenite 'https://example.org/#1.x'" {
			t.Errorf("%+v: got %s", p, got)
		}
	}
}

func TestABugReportKeepsTheSourceInItsBlock(t *testing.T) {
	doc := Document{Program: Program{Source: "/*\n```\n# heading */", Options: Options{FastMath: true}}}
	got := doc.BugReport(Report{Link: "https://example.org/#1.x", GPU: "Some GPU"})
	for _, want := range []string{"``````glsl\n" + doc.Source + "\n``````\n", "(<https://example.org/#1.x>)", "GPU: Some GPU", "--fast-math"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestProjectFiles(t *testing.T) {
	const format1 = `{"selenite": 1, "document": {"source": "a", "tabs": {"common": "b"}, "images": {"k": {"data": "AQI="}}, "later": 1}}`
	want := &Document{Program: Program{Source: "a", Tabs: map[Tab]string{Common: "b"}}, Images: map[string]Image{"k": {Data: []byte{1, 2}}}}
	written, _ := EncodeFile(want)
	for _, content := range []string{format1, "\uFEFF" + format1 + "\r\n", string(written)} {
		if got, err := DecodeFile(content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", content, got, err)
		}
	}
	for content, cause := range map[string]string{format1[:30]: "damaged", `{"source": "a"}`: "not a Selenite", `{"selenite": 2}`: "newer"} {
		if _, err := DecodeFile(content); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", content, err, cause)
		}
	}
}
