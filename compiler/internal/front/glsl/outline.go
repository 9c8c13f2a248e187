package glsl

import (
	"strconv"

	"github.com/selenite/selenite/compiler/internal/builtins"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/glsl/syntax"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Outline is what an editor needs to know of a shader, which may be full of errors.
type Outline struct {
	// Target has the extensions that are on at the end of the source.
	Target *builtins.Target
	Macros []*pp.Macro
	// Definitions are the user's names that stand on their own, in source order.
	Definitions []*Definition
	// Mentions are the names whose meaning is known, definitions included.
	Mentions []Mention
	// Selections are the dots, each with the type before it.
	Selections []Selection

	definitionOf map[any]*Definition
	members      map[*types.Type][]diag.Span
}

// Kind is what sort of thing a name stands for.
type Kind uint8

// The kinds of name.
const (
	Variable Kind = iota
	Constant
	Member
	Struct
	Function
)

// Definition is a name with its meaning.
type Definition struct {
	Name string
	Kind Kind
	// Type is a variable's or a constant's.
	Type *types.Type
	// Declaration is GLSL that declares it.
	Declaration string
	// Span is that of the name. A built-in has none.
	Span diag.Span
	// Scope is where the name can be used. It has no End for a global.
	Scope diag.Span
}

// Mention is one place where a name is written.
type Mention struct {
	Span diag.Span
	*Definition
}

// Selection is "x." with the name after it, if there is one yet.
type Selection struct {
	// Span runs from the end of x to the end of the name.
	Span diag.Span
	Type *types.Type
}

// Survey checks a shader for an editor. It reports nothing, and makes what it can of a faulty one.
func Survey(options Options) *Outline {
	outline := &Outline{definitionOf: map[any]*Definition{}, members: map[*types.Type][]diag.Span{}}
	run(options, &diag.List{}, outline)
	return outline
}

// The methods below do nothing on a nil Outline, which is what a compilation has.

func (o *Outline) define(key any, d *Definition) {
	d.Scope.Start = d.Span.End
	o.definitionOf[key], o.Definitions = d, append(o.Definitions, d)
}

func (o *Outline) declare(s *symbol) {
	if o != nil && s.kind != functionSymbol && s.kind != blockSymbol {
		o.define(s, s.definition())
		o.use(s.Span, s)
	}
}

func (o *Outline) endScope(s *symbol, end diag.Pos) {
	if o != nil && o.definitionOf[s] != nil {
		o.definitionOf[s].Scope.End = end
	}
}

func (o *Outline) use(span diag.Span, s *symbol) {
	if o == nil || s.kind == blockSymbol || s.kind == functionSymbol {
		return
	}
	if o.definitionOf[s] == nil {
		o.definitionOf[s] = s.definition()
	}
	o.Mentions = append(o.Mentions, Mention{span, o.definitionOf[s]})
}

// declareFunction is told of each prototype and of the definition, to which the name then leads.
func (o *Outline) declareFunction(f *function, span diag.Span) {
	if o == nil {
		return
	}
	if o.definitionOf[f] == nil {
		o.define(f, &Definition{Name: f.Name, Kind: Function, Span: span})
	}
	o.definitionOf[f].Span, o.definitionOf[f].Declaration = f.Span, f.String()
	o.useFunction(span, f)
}

func (o *Outline) useFunction(span diag.Span, f *function) {
	if o != nil {
		o.Mentions = append(o.Mentions, Mention{span, o.definitionOf[f]})
	}
}

func (o *Outline) useBuiltin(span diag.Span, f *builtins.Function) {
	if o != nil {
		o.Mentions = append(o.Mentions, Mention{span, &Definition{Name: f.Name, Kind: Function, Declaration: f.String()}})
	}
}

func (o *Outline) declareMembers(t *types.Type, spans []diag.Span) {
	if o != nil {
		o.members[t] = spans
	}
}

func (o *Outline) selection(x *syntax.Field, t *types.Type) {
	if o == nil || t == invalid {
		return
	}
	o.Selections = append(o.Selections, Selection{diag.Span{Start: x.X.Extent().End, End: x.Span.End}, t})
	if i := t.FieldIndex(x.Name.Text); i >= 0 {
		d := &Definition{Name: x.Name.Text, Kind: Member, Declaration: Declare(t.Fields[i].Type, x.Name.Text)}
		if spans := o.members[t]; spans != nil {
			d.Span = spans[i]
		}
		o.Mentions = append(o.Mentions, Mention{x.Name.Span, d})
	}
}

// Declare spells the declaration of a name with a type.
func Declare(t *types.Type, name string) string {
	if t == invalid {
		return name
	}
	base := t.Innermost().String()
	return base + " " + name + t.String()[len(base):]
}

func (s *symbol) definition() *Definition {
	d := &Definition{Name: s.Name, Type: s.Type, Span: s.Span, Declaration: Declare(s.Type, s.Name)}
	g := s.Global
	if s.kind == memberSymbol {
		g = s.block.Global
	}
	switch {
	case s.kind == structSymbol:
		d.Kind, d.Declaration = Struct, "struct "+s.Name+" {"
		for _, field := range s.Type.Fields {
			d.Declaration += " " + Declare(field.Type, field.Name) + ";"
		}
		d.Declaration += " }"
	case s.kind == constantSymbol || s.isConst:
		d.Kind, d.Declaration = Constant, "const "+d.Declaration+spellValue(constantOf(s.value))
	case g != nil && g.Space != types.Private:
		d.Declaration = g.Space.String() + " " + d.Declaration
	case s.Passing != tree.In:
		d.Declaration = [...]string{tree.Out: "out ", tree.InOut: "inout "}[s.Passing] + d.Declaration
	}
	return d
}

// spellValue returns " = value" for a scalar.
func spellValue(value *ir.Constant) string {
	switch {
	case value == nil || !value.Type.IsScalar():
		return ""
	case value.Type.Kind.IsFloat():
		return " = " + strconv.FormatFloat(value.Float(0), 'g', -1, 8*value.Type.Kind.Bytes())
	case value.Type == types.BoolType:
		return " = " + strconv.FormatBool(!value.IsZero())
	}
	return " = " + strconv.FormatInt(value.Int(0), 10)
}

// BuiltinVariable describes a built-in variable or constant, or returns nil if the target has none of the name.
func BuiltinVariable(target *builtins.Target, name string) *Definition {
	v := target.Variable(name)
	if v == nil {
		return nil
	}
	s := symbol{Var: tree.Var{Name: name, Type: v.Type, Global: &ir.Global{Space: v.Space}}}
	if v.Constant != nil {
		s.kind, s.value = constantSymbol, &tree.Const{Value: v.Constant}
	}
	return s.definition()
}
