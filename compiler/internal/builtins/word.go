package builtins

import (
	"iter"
	"sync"

	"github.com/selenite/selenite/compiler/internal/types"
)

// Class is what a target makes of a word.
type Class uint8

// The classes of word.
const (
	Free Class = iota
	Keyword
	TypeName
	Reserved
)

type wordRow struct {
	name                      string
	usable, reserved, avoided Availability
	isType                    bool
	typ                       typeIndex
}

// typeIndex names an entry of the list that makeTypes builds.
type typeIndex uint8

var allTypes = sync.OnceValue(makeTypes)

func opaque(class types.Class, dim types.Dim, texel types.Kind, arrayed, shadow, multisample bool) *types.Type {
	return types.OpaqueOf(types.Resource{Class: class, Dim: dim, Texel: texel, Arrayed: arrayed, Shadow: shadow, Multisample: multisample})
}

func findWord(name string) *wordRow {
	index, found := wordIndex.find(name)
	if !found {
		return nil
	}
	return &wordRows[index]
}

// Word classifies a word.
func (t *Target) Word(name string) Class {
	row := findWord(name)
	if row == nil {
		return Free
	}
	return row.classAt(t.point())
}

func (w *wordRow) classAt(p point) Class {
	switch usable := w.usable.holdsAt(p); {
	case usable && w.isType:
		return TypeName
	case usable:
		return Keyword
	case w.reserved.holdsAt(p):
		return Reserved
	}
	return Free
}

// TypeNamed returns the type that has a name in any version, or nil.
func TypeNamed(name string) *types.Type {
	if row := findWord(name); row != nil && row.isType {
		return allTypes()[row.typ]
	}
	return nil
}

// NameKind is what a predefined name stands for.
type NameKind uint8

// The kinds of name.
const (
	KeywordKind NameKind = iota
	TypeKind
	FunctionKind
	VariableKind
	ConstantKind
)

// Names yields every available name once.
func (t *Target) Names() iter.Seq2[string, NameKind] {
	return func(yield func(string, NameKind) bool) {
		p := t.point()
		for i := range wordRows {
			class := wordRows[i].classAt(p)
			if class == Keyword && !yield(wordRows[i].name, KeywordKind) || class == TypeName && !yield(wordRows[i].name, TypeKind) {
				return
			}
		}
		for _, f := range functionNames {
			if f.existsAt(p) && !yield(f.name, FunctionKind) {
				return
			}
		}
		for i := range variableRows {
			row, kind := &variableRows[i], VariableKind
			if row.isConstant() {
				kind = ConstantKind
			}
			if findVariable(row.name, p) == row && !yield(row.name, kind) {
				return
			}
		}
	}
}
