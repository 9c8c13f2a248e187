package testkit

import (
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var repeat = regexp.MustCompile(`(?s)<%(\d+)(.*?)%>`)

// Expand writes out each <%N text%> as the text N times, with #i counting from 0 and #j from 1.
func Expand(template string) string {
	return repeat.ReplaceAllStringFunc(template, func(match string) string {
		parts := repeat.FindStringSubmatch(match)
		count, _ := strconv.Atoi(parts[1])
		var out strings.Builder
		for i := range count {
			out.WriteString(strings.ReplaceAll(strings.ReplaceAll(parts[2], "#i", strconv.Itoa(i)), "#j", strconv.Itoa(i+1)))
		}
		return out.String()
	})
}

// Extremes returns the very long and the hostile shaders, written out.
func Extremes(t testing.TB) []Shader {
	shaders := Shaders(t, "compiler/testdata/extremes/*.frag")
	for i := range shaders {
		shaders[i].Text = Expand(shaders[i].Text)
	}
	return shaders
}

// LongShaders returns three of the extremes that every reader must take: a sum, an else-if chain and a table.
func LongShaders(t testing.TB) []Shader {
	return slices.DeleteFunc(Extremes(t), func(s Shader) bool {
		return s.Name != "sum.frag" && s.Name != "else-if.frag" && s.Name != "table.frag"
	})
}

// SmallStack makes a walker that recurses along a chain crash, as it would in a Worker, until the test ends.
func SmallStack(t testing.TB) {
	previous := debug.SetMaxStack(512 << 10)
	t.Cleanup(func() { debug.SetMaxStack(previous) })
}
