package main

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// pool numbers distinct pieces of code in the order of their first use.
type pool []string

func (p *pool) index(code string) int {
	if !slices.Contains(*p, code) {
		*p = append(*p, code)
	}
	return slices.Index(*p, code)
}

type emitter struct {
	*definitions
	bytes.Buffer
	availabilities, typeCodes, parameters pool
}

func (e *emitter) printf(format string, args ...any) { fmt.Fprintf(e, format+"\n", args...) }

func (d *definitions) emit() []byte {
	e := &emitter{definitions: d}
	e.printf("// Code generated from definitions/*.def by go generate. DO NOT EDIT.\n\npackage builtins\n")
	e.printf("import (\n%q\n%q\n)", "github.com/selenite/selenite/compiler/internal/ir", "github.com/selenite/selenite/compiler/internal/types")
	// Index zero means none in each pool.
	e.availability(nil)
	e.typeCodes.index(d.typeNamed("void").code)
	e.parameters.index("{}")
	e.emitExtensions()
	e.emitWords()
	e.emitFunctions()
	e.emitVariables()
	e.emitAvailabilities()
	e.printf("\nvar parameterRows = [...]parameterRow{\n%s,\n}", strings.Join(e.parameters, ",\n"))
	e.printf("\nfunc makeTypes() []*types.Type {\nreturn []*types.Type{\n%s,\n}\n}", strings.Join(e.typeCodes, ",\n"))
	return e.Bytes()
}

func (e *emitter) availability(c condition) int {
	var code strings.Builder
	for _, way := range c {
		fmt.Fprintf(&code, "{%#x, %#x, %#x, [3]Extension{%s}},\n", way.versions, way.stages, way.envs, strings.Join(way.extensions, ", "))
	}
	return e.availabilities.index(code.String())
}

func (e *emitter) emitAvailabilities() {
	e.printf("\nvar versions = [...]types.Version{")
	for _, version := range versions {
		e.printf("{Number: %d, Profile: types.%s},", version.Number, []string{"NoProfile", "Core", "Compatibility", "ES"}[version.Profile])
	}
	e.printf("}\n\nvar clauses = [...]clause{\n%s}", strings.Join(e.availabilities, ""))
	starts := []int{0}
	for _, code := range e.availabilities {
		starts = append(starts, starts[len(starts)-1]+strings.Count(code, "\n"))
	}
	e.emitNumbers("firstClauses", starts)
}

func (e *emitter) emitNumbers(name string, numbers []int) {
	e.printf("\nvar %s = [...]uint16{", name)
	for line := range slices.Chunk(numbers, 24) {
		e.printf("%s,", join(line))
	}
	e.printf("}")
}

func join(numbers []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
}

func (e *emitter) emitExtensions() {
	slices.SortFunc(e.extensions, func(a, b extension) int { return cmp.Compare(a.name, b.name) })
	e.printf("\n// The extensions.\nconst (\nnoExtension Extension = iota")
	for _, x := range e.extensions {
		e.printf("%s", x.name)
	}
	e.printf("extensionCount\n)\n\nvar extensionRows = [extensionCount]extensionRow{\n{},")
	for _, x := range e.extensions {
		e.printf("{%q, %#x, []Extension{%s}},", "GL_"+x.name, x.versions, strings.Join(x.implies, ", "))
	}
	e.printf("}")
}

func (e *emitter) emitWords() {
	e.printf("\nvar wordRows = [...]wordRow{")
	for _, name := range slices.Sorted(maps.Keys(e.words)) {
		w, typeIndex := e.words[name], 0
		if w.isType {
			typeIndex = e.typeCodes.index(e.typeNamed(name).code)
		}
		e.printf("{%q, %d, %d, %d, %t, %d},", name, e.availability(w.usable), e.availability(w.reserved), e.availability(w.avoided), w.isType, typeIndex)
	}
	e.printf("}")
}

// emitFunctions orders the rows by op, for the back end, and indexes them by name, for the front end.
func (e *emitter) emitFunctions() {
	slices.SortStableFunc(e.overloads, func(a, b *overload) int { return cmp.Compare(a.op, b.op) })
	byOp, byName := map[string][]int{}, map[string][]int{}
	for i, o := range e.overloads {
		byOp[o.op], byName[o.name] = append(byOp[o.op], i), append(byName[o.name], i)
	}
	names := slices.Sorted(maps.Keys(byName))
	e.printf("\nvar functionRows = [...]functionRow{")
	for _, o := range e.overloads {
		e.emitOverload(o, slices.Index(names, o.name))
	}
	e.printf("}\n\nvar rowsOfOp = [ir.NumOps]extent{")
	for _, op := range slices.Sorted(maps.Keys(byOp)) {
		e.printf("ir.Op%s: {%d, %d},", op, byOp[op][0], byOp[op][0]+len(byOp[op]))
	}
	e.printf("}\n\nvar functionNames = [...]functionName{")
	var rows []int
	for _, name := range names {
		e.printf("{%q, extent{%d, %d}},", name, len(rows), len(rows)+len(byName[name]))
		rows = append(rows, byName[name]...)
	}
	e.printf("}")
	e.emitNumbers("rowsByName", rows)
}

func (e *emitter) emitOverload(o *overload, nameIndex int) {
	imm := "0"
	if len(o.imm) > 0 {
		imm = "uint16(ir." + strings.Join(o.imm, "|ir.") + ")"
	}
	var params []int
	for _, p := range o.params {
		marks := cmp.Or(strings.Join(p.marks, "|"), "0")
		params = append(params, e.parameters.index(fmt.Sprintf("{%q, %d, %s}", p.name, e.typeCodes.index(p.typ.code), marks)))
	}
	e.printf("{%d, ir.Op%s, %t, %s, %s, %d, %d, parameterList{%s}},", nameIndex, o.op, o.reversed, imm, o.precision,
		e.typeCodes.index(o.result.code), e.availability(o.when), join(params))
}

// emitVariables keeps the order of definition, which is that of a block's members.
func (e *emitter) emitVariables() {
	e.printf("\nvar variableRows = [...]variableRow{")
	for _, v := range e.variables {
		v.set("typ", strconv.Itoa(e.typeCodes.index(v.typ.code)))
		v.set("when", strconv.Itoa(e.availability(v.when)))
		e.printf("{name: %q, %s},", v.name, strings.Join(v.fields, ", "))
	}
	e.printf("}")
}
