package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

type word struct {
	usable, reserved, avoided condition
	isType                    bool
}

func (d *definitions) addWords(kind string, names []string) {
	for _, name := range names {
		w := cmp.Or(d.words[name], &word{})
		d.words[name] = w
		switch kind {
		case "reserved":
			w.reserved = w.reserved.or(d.current)
		case "avoid":
			w.avoided = w.avoided.or(d.current)
		default:
			w.usable, w.isType = w.usable.or(d.current), kind == "type"
		}
	}
}

type parameter struct {
	name  string
	typ   typeEntry
	marks []string
}

type overload struct {
	name, op  string
	imm       []string
	reversed  bool
	precision string
	result    typeEntry
	params    []parameter
	when      condition
}

var (
	precisionRules = map[string]string{"lowp": "alwaysLow", "mediump": "alwaysMedium", "highp": "alwaysHigh", "from1": "fromFirst", "from2": "fromFirstTwo"}
	marks          = map[string]string{"out": "Out", "const": "Constant", "memory": "Memory", "interpolant": "Interpolant", "reads": "ReadsImage", "writes": "WritesImage"}
)

func (d *definitions) addFunctions(row string) {
	row, operation, _ := strings.Cut(row, " = ")
	row, generics, isGeneric := strings.Cut(row, " for ")
	head, params, _ := strings.Cut(strings.TrimSuffix(row, ")"), "(")
	fields := strings.Fields(head)
	precision := cut(&fields, precisionRules)
	for name := range strings.SplitSeq(fields[1], ",") {
		model := overload{name: name, precision: cmp.Or(precision, "fromAll"), when: d.current}
		model.setOperation(operation)
		if !isGeneric {
			d.instantiate(model, fields[0], params, nil)
		}
		for _, generic := range d.expand(strings.Fields(generics)) {
			t := d.typeNamed(generic).Type
			model.when = d.current.and(d.words[generic].usable)
			d.instantiate(model, fields[0], params, t)
		}
	}
}

func (o *overload) setOperation(text string) {
	text, o.reversed = strings.CutSuffix(text, " reversed")
	op, imm, hasImm := strings.Cut(text, " ")
	o.op = cmp.Or(op, title(o.name))
	if hasImm {
		o.imm = strings.Split(imm, "|")
	}
}

func (d *definitions) instantiate(o overload, result, params string, t *types.Type) {
	o.result = d.derive(result, t)
	params, takesBias := strings.CutSuffix(params, ", bias?")
	for _, param := range strings.FieldsFunc(params, func(r rune) bool { return r == ',' }) {
		fields := strings.Fields(param)
		if fields[0] == "sample?" {
			if !t.Resource.Multisample {
				continue
			}
			fields = []string{"int", "sample"}
		}
		var p parameter
		for mark := cut(&fields, marks); mark != ""; mark = cut(&fields, marks) {
			p.marks = append(p.marks, mark)
		}
		p.typ, p.name = d.derive(fields[0], t), fields[1]
		o.params = append(o.params, p)
	}
	if o.precision == "fromAll" && len(o.params) > 0 && o.params[0].typ.Kind == types.Opaque {
		o.precision = "fromFirst"
	}
	d.overloads = append(d.overloads, &o)
	if takesBias {
		biased := o
		biased.params = append(slices.Clone(o.params), parameter{name: "bias", typ: d.typeNamed("float")})
		biased.imm = append(slices.Clone(o.imm), "TexBias")
		biased.when = o.when.and(d.conditions["quads"])
		d.overloads = append(d.overloads, &biased)
	}
}

// variable holds Go expressions, except for its name, type and condition.
type variable struct {
	name string
	typ  typeEntry
	when condition
	// fields are the other keyed fields of its row.
	fields []string
}

func (v *variable) set(key, value string) {
	if value != "" {
		v.fields = append(v.fields, key+": "+value)
	}
}

func (d *definitions) addConstants(fields []string) {
	precision := cmp.Or(cut(&fields, precisions), precisions["mediump"])
	for _, field := range fields {
		name, value, _ := strings.Cut(field, "=")
		d.constants[name] = value
		lanes := strings.Count(value, ",") + 1
		v := variable{name: name, typ: d.typeNamed(types.VectorOf(types.Int, lanes).String()), when: d.current}
		v.set("space", "types.Private")
		v.set("precision", precision)
		v.set("value", "[3]int32{"+value+"}")
		d.variables = append(d.variables, v)
	}
}

func (d *definitions) addVariables(space string, fields []string, builtin string) {
	model := variable{when: d.current}
	model.set("space", map[string]string{"in": "types.Input", "out": "types.Output", "uniform": "types.Uniform"}[space])
	model.set("flags", cut(&fields, map[string]string{"patch": "types.Patch"}))
	model.set("interpolation", cut(&fields, map[string]string{"flat": "types.Flat"}))
	model.set("precision", cut(&fields, precisions))
	model.typ = d.typeNamed(fields[0])
	names, length, _ := strings.Cut(strings.TrimSuffix(fields[1], "]"), "[")
	length, unsized := strings.CutPrefix(length, "<")
	model.set("length", cmp.Or(d.constants[length], length))
	if unsized {
		model.set("unsized", "true")
	}
	if len(fields) == 4 {
		model.set("block", `"`+fields[3]+`"`)
	}
	if space == "uniform" {
		builtin = "State"
	}
	for name := range strings.SplitSeq(names, ",") {
		v := model
		v.name, v.fields = name, slices.Clone(model.fields)
		v.set("builtin", "types.Builtin"+cmp.Or(builtin, strings.TrimPrefix(name, "gl_")))
		d.variables = append(d.variables, v)
	}
}
