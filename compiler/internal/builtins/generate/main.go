// Command generate turns the files in definitions/ into the static arrays of package builtins.
// It runs in that package's directory, and writes the file that its argument names.
package main

import (
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate OUTPUT")
	}
	code, err := generate("definitions")
	if err == nil {
		err = os.WriteFile(os.Args[1], code, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate(directory string) ([]byte, error) {
	paths, err := filepath.Glob(filepath.Join(directory, "*.def"))
	if err != nil {
		return nil, err
	}
	d := newDefinitions()
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for i, line := range strings.Split(string(text), "\n") {
			d.place = fmt.Sprintf("%s:%d", path, i+1)
			d.readLine(strings.TrimSpace(line))
		}
	}
	return format.Source(d.emit())
}

// definitions is all that has been read so far.
type definitions struct {
	place string
	// current is the condition in the last brackets.
	current    condition
	conditions map[string]condition
	extensions []extension
	lists      map[string][]string
	types      map[string]typeEntry
	words      map[string]*word
	overloads  []*overload
	variables  []variable
	constants  map[string]string
}

func newDefinitions() *definitions {
	return &definitions{conditions: basicConditions(), lists: map[string][]string{}, types: basicTypes(),
		words: map[string]*word{}, constants: map[string]string{}}
}

func (d *definitions) fail(format string, args ...any) {
	log.Fatalf("%s: %s", d.place, fmt.Sprintf(format, args...))
}

func (d *definitions) readLine(line string) {
	if line == "" || line[0] == '#' {
		return
	}
	if line[0] == '[' {
		d.current = d.parseCondition(strings.Trim(line, "[]"))
		return
	}
	kind, rest, _ := strings.Cut(line, " ")
	name, value, _ := strings.Cut(rest, " = ")
	switch fields := strings.Fields(rest); kind {
	case "extension":
		d.addExtension(fields[0], fields[1:])
	case "condition":
		d.conditions[name] = d.parseCondition(value)
	case "list":
		d.lists[name] = d.expand(strings.Fields(value))
	case "keyword", "type", "reserved", "avoid":
		d.addWords(kind, d.expand(fields))
	case "function":
		d.addFunctions(rest)
	case "constant":
		d.addConstants(fields)
	case "struct":
		d.addStruct(fields[0], fields[1:])
	case "in", "out", "uniform":
		d.addVariables(kind, strings.Fields(name), value)
	default:
		d.fail("no row starts with %q", kind)
	}
}

// cut removes the first of fields if it is a key of choices, and returns the value for it.
func cut(fields *[]string, choices map[string]string) string {
	value, ok := choices[(*fields)[0]]
	if ok {
		*fields = (*fields)[1:]
	}
	return value
}

func title(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
