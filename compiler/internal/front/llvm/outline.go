package llvm

import (
	"strconv"
	"strings"

	"github.com/llir/ll"
	"github.com/llir/ll/ast"
	"github.com/llir/ll/selector"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/gla"
)

// maxSyntaxDepth bounds the syntax tree, on which llir recurses. A level of a constant takes two of it.
const maxSyntaxDepth = 3 * diag.MaxNesting

// maxGlobals bounds the globals and functions together, each of which costs far more than its few tokens.
const maxGlobals = 1<<16 - 1

// outline says where the parts of a module stand in its text.
type outline struct {
	file *diag.File
	// globals and bodies are in the order of the text, as in llir's module.
	globals []diag.Span
	bodies  []body
	nodes   map[int64]diag.Span
	lists   map[string]diag.Span
	// statements are all definitions and instructions, in order.
	statements []statement
	// undeclared declares the intrinsics that the text only calls.
	undeclared string

	// defined holds the names outside functions, and locals those in the current one.
	defined, locals map[string]bool
}

// body is a function's header, and each of its instructions and terminators.
type body struct {
	header diag.Span
	lines  []diag.Span
}

type statement struct {
	*ast.Node
	// function counts the functions that end before the statement.
	function int
}

// namesType reports whether a name directly under n is a type's, and not a value's.
func namesType(n *ast.Node) bool { return n.Type() == ll.NamedType || n.Type() == ll.TypeDef }

func firstChild(n *ast.Node) *ast.Node { return n.Child(selector.Any) }

func (o *outline) span(n *ast.Node) diag.Span { return o.file.Span(n.Offset(), n.Endoffset()) }

// survey also refuses names that are defined twice or never, which are an edit's commonest faults.
func survey(file *diag.File, root *ast.Node) *outline {
	o := &outline{file: file, nodes: map[int64]diag.Span{}, lists: map[string]diag.Span{}, defined: map[string]bool{}}
	entities := root.Children(selector.Any)
	for _, entity := range entities {
		o.entity(entity)
		if len(o.globals)+len(o.bodies) > maxGlobals {
			refuse(o.span(entity), "the text has more than %d globals and functions", maxGlobals)
		}
	}
	for _, entity := range entities {
		if entity.Type() == ll.FuncDef {
			o.defineLocals(entity)
		}
		o.checkUses(entity, 0)
	}
	return o
}

func (o *outline) entity(n *ast.Node) {
	switch n.Type() {
	case ll.FuncDef:
		o.function(n)
		return
	case ll.FuncDecl:
		o.define(o.defined, n.Child(selector.FuncHeader).Child(selector.GlobalIdent))
		return
	case ll.TypeDef:
		o.define(o.defined, firstChild(n))
		if n.Child(selector.StructType) == nil {
			refuse(o.span(n), "only a struct type can have a name")
		}
	case ll.GlobalDecl:
		o.define(o.defined, firstChild(n))
		o.globals = append(o.globals, o.span(n))
	case ll.MetadataDef:
		o.define(o.defined, firstChild(n))
		id, _ := strconv.ParseInt(firstChild(n).Text()[1:], 10, 64)
		o.nodes[id] = o.span(n)
	case ll.NamedMetadataDef:
		o.lists[strings.TrimPrefix(firstChild(n).Text(), "!")] = o.span(n)
	case ll.AttrGroupDef, ll.SourceFilename, ll.TargetDataLayout, ll.TargetTriple:
	default:
		refuse(o.span(n), "shader IR has only types, globals, functions, attributes and metadata")
	}
	o.statements = append(o.statements, statement{n, len(o.bodies)})
}

func (o *outline) function(n *ast.Node) {
	header := n.Child(selector.FuncHeader)
	o.define(o.defined, header.Child(selector.GlobalIdent))
	b := body{header: o.span(header)}
	for _, block := range n.Child(selector.FuncBody).Children(selector.BasicBlock) {
		for _, line := range block.Children(selector.Any) {
			if line.Type() != ll.LabelIdent {
				b.lines = append(b.lines, o.span(line))
				o.statements = append(o.statements, statement{line, len(o.bodies)})
			}
		}
	}
	o.bodies = append(o.bodies, b)
}

func (o *outline) defineLocals(function *ast.Node) {
	o.locals = map[string]bool{}
	for _, param := range function.Child(selector.FuncHeader).Child(selector.Params).Children(selector.Param) {
		o.define(o.locals, param.Child(selector.LocalIdent))
	}
	for _, block := range function.Child(selector.FuncBody).Children(selector.BasicBlock) {
		o.define(o.locals, block.Child(selector.LabelIdent))
		for _, line := range block.Children(selector.LocalDefInst) {
			o.define(o.locals, firstChild(line))
		}
	}
}

// nameOf spells a name as it is used, without quotes.
func nameOf(n *ast.Node) string {
	name := unquoted(n.Text())
	if n.Type() == ll.LabelIdent {
		return "%" + strings.TrimSuffix(name, ":")
	}
	return name
}

func unquoted(name string) string { return strings.ReplaceAll(name, `"`, "") }

func (o *outline) define(names map[string]bool, n *ast.Node) {
	if n == nil {
		return
	}
	if names[nameOf(n)] {
		refuse(o.span(n), "%s is defined twice", nameOf(n))
	}
	names[nameOf(n)] = true
}

func (o *outline) checkUses(n *ast.Node, depth int) {
	if depth > maxSyntaxDepth {
		refuse(o.span(n), "types or constants are nested too deeply")
	}
	for child := firstChild(n); child != nil; child = child.Next(selector.Any) {
		names := o.defined
		switch child.Type() {
		case ll.LocalIdent:
			if n.Type() == ll.Param {
				continue
			}
			if !namesType(n) {
				names = o.locals
			}
		case ll.GlobalIdent, ll.MetadataID:
		default:
			o.checkUses(child, depth+1)
			continue
		}
		if name := nameOf(child); !names[name] && strings.HasPrefix(name, "@"+gla.Prefix) {
			names[name] = true
			o.undeclared += "\ndeclare void " + child.Text() + "()"
		} else if !names[name] {
			refuse(o.span(child), "%s is not defined", name)
		}
	}
}
