package llvm_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	printer "github.com/selenite/selenite/compiler/internal/back/llvm"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/pipeline/pipelinetest"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

// FuzzRead takes a few bytes as a list of edits to one of some sound texts, since changing a text's own
// bytes seldom gets past the parser. A choice beyond the texts takes the bytes as they are.
func FuzzRead(f *testing.F) {
	e := newEditor(f)
	for i := range e.texts {
		f.Add(uint8(i), []byte{byte(i), 0})
	}
	f.Add(uint8(len(e.texts)), []byte("define void @main() {\n  %x = fadd float 1.0, 2.0\n  ret void\n}"))
	f.Fuzz(func(t *testing.T, choice uint8, data []byte) {
		text := string(data)
		if i := int(choice) % (len(e.texts) + 1); i < len(e.texts) {
			text = e.texts[i]
			for _, random := range pipelinetest.Edits(data) {
				text = e.edit(random, text)
			}
		}
		checkAnyText(t, text)
	})
}

func TestRandomEditsNeverFault(t *testing.T) {
	random, e := rand.New(rand.NewPCG(3, 3)), newEditor(t)
	for _, text := range e.texts {
		for range 10 {
			checkAnyText(t, e.edit(random, text))
		}
	}
}

// checkAnyText also requires an error to have a place, and accepted text to print as text that is accepted too.
func checkAnyText(t *testing.T, text string) {
	c := start(t, text, pipeline.IR, types.Fragment)
	if c.Failed() {
		if d := c.Diagnostics[0]; !d.Span.IsValid() {
			t.Fatalf("%s has no place", c.Sources.Render(d))
		}
		return
	}
	read(t, printer.Print(c.Top).Text)
	pipelinetest.Sound(t, c.Config)
}

// editor holds sound texts, and all their words by class.
type editor struct {
	texts []string
	words map[string][]string
}

var wordPattern = regexp.MustCompile(`!?"[^"\n]*"|<\d x \w+>|[%@!]?[-\w.]+`)

func newEditor(t testing.TB) *editor {
	e := &editor{texts: []string{handWritten(loopByHand)}, words: map[string][]string{}}
	for _, shader := range append(testkit.Shaders(t, "compiler/testdata/dialect/*"), testkit.Pitfalls(t)...) {
		for _, m := range levels(t, shader.Text, shader.Stage, false) {
			e.texts = append(e.texts, printer.Print(m).Text)
		}
	}
	for _, word := range slices.Compact(slices.Sorted(slices.Values(wordPattern.FindAllString(strings.Join(e.texts, "\n"), -1)))) {
		e.words[class(word)] = append(e.words[class(word)], word)
	}
	return e
}

// class is the same for words that can often stand for each other.
func class(word string) string {
	switch first := word[0]; {
	case first == '<' || slices.Contains([]string{"i1", "i32", "i64", "float", "double"}, word):
		return "type"
	case strings.HasPrefix(word, "@llvm") || strings.HasPrefix(word, "!gla") || strings.HasPrefix(word, `!"`):
		return word[:2]
	case 'a' <= first && first <= 'z':
		return "keyword"
	case first == '-' || '0' <= first && first <= '9':
		return "number"
	}
	return word[:1]
}

// edit deletes, moves or repeats a line, or changes one word: in that line, or wherever it stands.
func (e *editor) edit(random *rand.Rand, text string) string {
	lines := strings.Split(text, "\n")
	at, other := random.IntN(len(lines)), random.IntN(len(lines))
	words := wordPattern.FindAllStringIndex(lines[at], -1)
	switch action := random.IntN(12); {
	case action == 0:
		lines = slices.Delete(lines, at, at+1)
	case action == 1:
		lines[at], lines[other] = lines[other], lines[at]
	case action == 2 || len(words) == 0:
		lines = slices.Insert(lines, at, lines[other])
	default:
		line, place := lines[at], words[random.IntN(len(words))]
		word := line[place[0]:place[1]]
		if action == 3 && class(word) != "number" {
			return strings.ReplaceAll(text, word, e.similar(random, word, lines))
		}
		lines[at] = line[:place[0]] + e.similar(random, word, lines) + line[place[1]:]
	}
	return strings.Join(lines, "\n")
}

// similar returns a word of another's class. A name comes from the same text, where it is defined.
func (e *editor) similar(random *rand.Rand, word string, lines []string) string {
	if n, err := strconv.Atoi(word); err == nil {
		return strconv.Itoa([]int{n + 1, n - 1, n ^ 1<<random.IntN(14), random.IntN(8), random.IntN(70), -1, 1<<31 - 1}[random.IntN(7)])
	}
	for tries := 0; len(class(word)) == 1 && tries < 20; tries++ {
		for _, name := range wordPattern.FindAllString(lines[random.IntN(len(lines))], -1) {
			if name != word && class(name) == class(word) {
				return name
			}
		}
	}
	if choices := e.words[class(word)]; len(choices) > 0 {
		return choices[random.IntN(len(choices))]
	}
	return word
}
