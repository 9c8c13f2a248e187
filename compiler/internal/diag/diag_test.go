package diag

import (
	"strings"
	"testing"
)

func TestPositionCountsEveryLineEndingOnce(t *testing.T) {
	var sources Sources
	sources.Add("first", "unrelated")
	file := sources.Add("second", "\uFEFFa\r\nb\rc\né = x")
	for text, want := range map[string][2]int{"a": {1, 1}, "b": {2, 1}, "c": {3, 1}, "x": {4, 5}} {
		offset := strings.Index(file.Text, text)
		got := sources.Position(file.Span(offset, offset+1).Start)
		if got.File != file || got.Line != want[0] || got.Column != want[1] {
			t.Errorf("%s is at %s:%d:%d, want %v", text, got.File.Name, got.Line, got.Column, want)
		}
	}
}

func TestRenumberingKeepsThePhysicalLine(t *testing.T) {
	var sources Sources
	file := sources.Add("f", "#line 40\na\nb")
	file.Renumber(2, 40)
	if got := sources.Position(file.Span(11, 12).Start); got.Line != 41 || got.PhysicalLine != 3 {
		t.Errorf("got line %d, physical line %d; want 41 and 3", got.Line, got.PhysicalLine)
	}
}

func TestRender(t *testing.T) {
	var sources Sources
	var list List
	file := sources.Add("wave.frag", "\nvec3 c = col * 2; // \x1b[2J\n")
	d := list.Errorf(file.Span(14, 15), "cannot multiply vec3 by int").
		Underline(file.Span(10, 13), file.Span(16, 17)).Note("write 2.0")
	want := "wave.frag:2:14: error: cannot multiply vec3 by int\n" +
		"    2 | vec3 c = col * 2; // \uFFFD[2J\n" +
		"      |          ~~~ ^ ~\n" +
		"  note: write 2.0\n"
	if got := sources.Render(d); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestListStopsAtTheErrorLimit(t *testing.T) {
	var list List
	for range 3 * MaxErrors {
		list.Errorf(Span{}, "wrong").Note("dropped with its error")
	}
	if !list.Full() || len(list.Items) != MaxErrors+1 {
		t.Errorf("full = %v with %d items", list.Full(), len(list.Items))
	}
}
