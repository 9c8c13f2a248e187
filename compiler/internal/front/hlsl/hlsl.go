// Package hlsl reads HLSL (Shader Model 5, with the [[vk::...]] attributes) into the typed tree.
//
// HLSL cannot be parsed without knowing which names are types, so parsing and checking are one pass.
// An error abandons the statement or declaration that it is in, and reading goes on after that.
//
// The tree has GLSL's types, so HLSL's own rules are written out in it: truncation and splats, the
// methods of textures and buffers, and a wrapper that moves the entry point's inputs and outputs.
// A row of an HLSL matrix is a column of the tree's, so indexing carries over and mul(a, b) is b * a.
package hlsl

import (
	"cmp"
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Options is the input to Check.
type Options struct {
	preprocess.Input
	Stage types.Stage
	// Env may be AnyEnv, which means Vulkan.
	Env types.Env
	// Entry names the entry point, which is otherwise main.
	Entry string
}

// Check preprocesses, parses and checks a shader. It returns nil when it has reported an error.
func Check(options Options, errors *diag.List) *tree.Unit {
	source := preprocess.Run(preprocess.Options{Input: options.Input, HLSL: true}, errors)
	if source.Abandoned {
		return nil
	}
	numericTypesOnce.Do(fillNumericTypes)
	module := &ir.Module{Stage: options.Stage, Env: cmp.Or(options.Env, types.Vulkan), Version: types.Desktop450, Language: "HLSL"}
	c := &checker{
		errors: errors, tokens: source.Tokens, pragmas: source.Pragmas,
		unit: &tree.Unit{Module: module}, stage: options.Stage,
		scope: &scope{}, interned: map[typeKey]*Type{},
		constantIDs: map[types.Optional]string{}, streamMethods: map[streamKey]*streamMethods{},
		usesCounters: slices.ContainsFunc(source.Tokens, func(t token) bool { return isCounterMethod(t.Text) }),
	}
	for !c.at(preprocess.EOF) {
		c.recovering(c.outerDeclaration)
	}
	if !errors.HasErrors() {
		c.attempt(func() { c.entryPoint(cmp.Or(options.Entry, "main")) })
	}
	if !errors.HasErrors() {
		c.attempt(c.finishGlobals)
	}
	if errors.HasErrors() {
		return nil
	}
	return c.unit
}

type checker struct {
	errors *diag.List
	tokens []token
	next   int
	depth  int
	work   int
	// pragmas are those that have not been reached yet.
	pragmas []preprocess.Pragma
	// major is the order that #pragma pack_matrix gives to matrices that name none.
	major types.Majorness

	unit     *tree.Unit
	stage    types.Stage
	scope    *scope
	interned map[typeKey]*Type

	// function is the one whose body is being read. Outside any, what it would record goes to initialisers.
	function        *function
	initialisers    usage
	loops, switches int

	// loose is the block $Global, which holds the uniforms that stand in no cbuffer.
	loose            *block
	hasPushConstants bool
	// constantIDs has the name of each specialisation constant.
	constantIDs map[types.Optional]string
	// usesCounters says whether any buffer's hidden counter is used, so that calls must pass counters on.
	usesCounters   bool
	counters       []*counter
	counterBlock   *types.Type
	streamMethods  map[streamKey]*streamMethods
	interpolations []interpolation
}
