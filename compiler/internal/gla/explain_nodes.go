package gla

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// A node does not say what it is; whatever refers to it does. Its role is the name of that list or
// tag, or else one of these.
const (
	variableRole  = "variable"
	layoutRole    = "layout"
	samplerRole   = "sampler"
	aggregateRole = "aggregate"
	slotRole      = "slot"
)

// nodeIndex holds the numbered nodes of a text, by their "!N".
type nodeIndex struct {
	operands map[string]operands
	// roles may be several, since equal nodes are shared.
	roles map[string][]string
}

type operands []string

func (o operands) at(i int) string {
	if i >= len(o) {
		return ""
	}
	return o[i]
}

func (o operands) text(i int) string { return strings.Trim(o.at(i), `!"`) }

func (o operands) number(i int) int {
	if n, ok := numberIn(o.at(i)); ok {
		return n
	}
	return -1
}

func isNodeID(word string) bool {
	return len(word) > 1 && word[0] == '!' && strings.Trim(word[1:], "0123456789") == ""
}

func newNodeIndex(text string) *nodeIndex {
	x := &nodeIndex{map[string]operands{}, map[string][]string{}}
	type use struct{ id, role string }
	var work []use
	for line := range strings.Lines(text) {
		name, list, _ := strings.Cut(line, " = !{")
		switch {
		case isNodeID(name):
			x.operands[name] = splitOperands(list)
		case strings.HasPrefix(name, "!gla."):
			for _, id := range splitOperands(list) {
				work = append(work, use{id, roleUnder(name[1:])})
			}
		default:
			for _, tag := range [...]string{PrecisionTag, SignatureTag} {
				if _, rest, found := strings.Cut(line, "!"+tag+" "); found {
					work = append(work, use{rest[:len(rest)-len(strings.TrimLeft(rest, "!0123456789"))], tag})
				}
			}
		}
	}
	for ; len(work) > 0; work = work[1:] {
		if u := work[0]; u.role != "" && !slices.Contains(x.roles[u.id], u.role) {
			x.roles[u.id] = append(x.roles[u.id], u.role)
			for i, operand := range x.operands[u.id] {
				work = append(work, use{operand, roleOfOperand(u.role, i)})
			}
		}
	}
	return x
}

func roleUnder(name string) string {
	if slices.Contains([]string{InputsList, OutputsList, UniformsList, PrivatesList, InvariantList, NoStaticUseList, UniformTag}, name) {
		return variableRole
	}
	return name
}

func roleOfOperand(role string, i int) string {
	switch {
	case role == variableRole && i == 3, role == aggregateRole && i == 1:
		return layoutRole
	case role == variableRole && i == 4, role == aggregateRole && i > 1, role == StructsList:
		return aggregateRole
	case role == layoutRole && i == 3:
		return samplerRole
	case role == SharedList:
		return variableRole
	case role == SignatureTag:
		return slotRole
	}
	return ""
}

// explain decodes a node as what a list or tag takes, or if none is given, as all that it is used as.
func (x *nodeIndex) explain(id, under string) (e Explanation) {
	roles := x.roles[id]
	if under != "" {
		roles = []string{roleUnder(under)}
	}
	for _, role := range roles {
		switch words := x.words(x.operands[id], role); {
		case len(words) == 0 || x.operands[id] == nil:
		case e.Title == "":
			e.Title, e.Details = words[0], words[1:]
		default:
			e.Details = append(append(e.Details, "Also: "+words[0]), words[1:]...)
		}
	}
	return e
}

// words returns a title and details.
func (x *nodeIndex) words(o operands, role string) []string {
	switch role {
	case variableRole:
		return x.variableWords(o)
	case SharedList:
		return x.variableWords(x.operands[o.at(1)])
	case layoutRole:
		return append([]string{"The qualifiers of a declaration"}, x.layoutWords(o)...)
	case samplerRole:
		return []string{"The type " + samplerWords(o)}
	case aggregateRole:
		return x.aggregateWords(o)
	case StructsList:
		return x.aggregateWords(x.operands[o.at(1)])
	case PrecisionTag:
		return []string{"Precision: " + precisionWord(o.number(0))}
	case SignatureTag:
		return x.signatureWords(o)
	case slotRole:
		return []string{"A parameter or result: " + slotWords(o)}
	case EntryList:
		return []string{"The entry point is " + o.text(0)}
	case ShaderList:
		return []string{o.text(0) + " IR of a ." + o.text(1) + " shader", "written in " + o.text(3) + " for " + o.text(2),
			"GLSL version " + o.text(4), "default float precision: " + precisionWord(o.number(5))}
	case ExtensionsList:
		return []string{"The extensions that the source enables", strings.NewReplacer(`!"`, "", `"`, "").Replace(strings.Join(o, ", "))}
	case SpecsList:
		if o.text(5) == "const" {
			return []string{"The specialisation constant " + o.text(0), "constant_id: " + strconv.Itoa(o.number(4))}
		}
		return []string{"A constant that depends on specialisation", "the result of " + o.text(5) + "(" + strings.Join(o[min(7, len(o)):], ", ") + ")"}
	}
	mode := modeOf(role)
	if mode == nil {
		return nil
	}
	words := []string{"A layout of the whole stage"}
	for i := range mode.parts {
		words = append(words, mode.parts[i].spell(o.number(i)))
	}
	return words
}

func precisionWord(n int) string { return wordAt([]string{"none", "lowp", "mediump", "highp"}, n) }

func (x *nodeIndex) variableWords(o operands) []string {
	words := []string{cmp.Or(o.text(0), "A variable without a name") + ": " + wordAt(roleWords[:], o.number(1))}
	words = append(words, x.layoutWords(x.operands[o.at(3)])...)
	if aggregate := x.operands[o.at(4)]; aggregate != nil {
		words = append(words, x.aggregateWords(aggregate)...)
	}
	return words
}

func (x *nodeIndex) aggregateWords(o operands) []string {
	if len(o) <= 2 {
		return append([]string{"A member"}, x.layoutWords(x.operands[o.at(1)])...)
	}
	words := []string{"The members of " + cmp.Or(o.text(0), "a struct")}
	for i := 2; i < len(o); i += 2 {
		qualifiers := x.layoutWords(x.operands[x.operands[o.at(i+1)].at(1)])
		words = append(words, o.text(i)+": "+strings.Join(qualifiers, ", "))
	}
	return words
}

func (x *nodeIndex) layoutWords(o operands) (words []string) {
	add := func(present bool, text string) {
		if present {
			words = append(words, text)
		}
	}
	add(o.number(0) > 0 && o.number(0) != int(SamplerLayout), wordAt(typeLayoutWords[:], o.number(0)))
	add(o.number(0) == int(SamplerLayout), samplerWords(x.operands[o.at(3)]))
	add(o.number(1) > 0, precisionWord(o.number(1)))
	add(within(o.number(2), 0, FirstAssignedLocation-1), "location: "+strconv.Itoa(o.number(2)))
	add(o.number(4) >= 0, modeWords(o.number(4)))
	if builtin := o.number(5); within(builtin, 1, int(types.LastBuiltin)) {
		add(true, strings.TrimSpace("built-in "+types.Builtin(builtin).Name(types.Output, types.Vertex)))
	}
	add(o.number(6) >= 0, "binding: "+strconv.Itoa(o.number(6)))
	words = append(words, BitNames(max(o.number(7), 0), qualifierWords[:])...)
	add(o.number(8) >= 0, "offset: "+strconv.Itoa(o.number(8)))
	for i := 9; i < len(o); i += 2 {
		add(o.text(i) == TypeKey, "sized by a specialisation constant")
		if extra := extraNamed(o.text(i)); extra != nil {
			add(true, extra.spell(o.number(i+1)))
		}
	}
	add(len(words) == 0, "no qualifiers")
	return words
}

func samplerWords(o operands) string {
	r, format, ok := Sampler{o.number(0), o.number(2), o.number(3) == 1, o.number(4) == 1, o.number(5)}.Decode()
	if !ok {
		return "unknown"
	}
	return strings.TrimSpace(format.String() + " " + r.String())
}

func (x *nodeIndex) signatureWords(o operands) []string {
	words := []string{"What the function's LLVM types leave out"}
	for i, id := range o {
		name := "parameter " + strconv.Itoa(i)
		if i == 0 {
			name = "result"
		}
		words = append(words, name+": "+slotWords(x.operands[id]))
	}
	return words
}

func slotWords(o operands) string {
	var words []string
	for i := 3; i < len(o); i++ {
		words = append(words, o.text(i))
	}
	if o.number(0) > 0 {
		words = append(words, precisionWord(o.number(0)))
	}
	if typeNode, ok := strings.CutPrefix(o.at(1), "!{"); ok {
		words = append(words, operands(splitOperands(typeNode)).text(0))
	}
	return cmp.Or(strings.Join(words, " "), "nothing more")
}
