package glsl

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	pp "github.com/selenite/selenite/compiler/internal/front/preprocess"
	"github.com/selenite/selenite/compiler/internal/front/tree"
)

// finish does what only the whole shader allows: the checks that a linker makes, and implicit sizes.
func (c *checker) finish(source *pp.Result) {
	c.settleSizes()
	c.checkRecursion()
	c.checkOutputs()
	c.settleStrides()
	if slices.ContainsFunc(source.Pragmas, makesAllInvariant) {
		c.makeOutputsInvariant()
	}
	if !c.file.Broken {
		c.findEntry(source.Tokens[len(source.Tokens)-1].Span)
	}
	for _, f := range c.prototyped {
		// What never runs may call a function that is never defined.
		if f.Body == nil {
			f.Body, c.unit.Funcs = &tree.Block{}, append(c.unit.Funcs, &f.Func)
		}
	}
	c.blameUnsupportedExtensions(source)
}

func (c *checker) findEntry(end diag.Span) {
	at := slices.IndexFunc(c.functions[entryName], func(f *function) bool { return f.isDefined })
	if at < 0 {
		c.errorf(end, "this shader has no function main")
		return
	}
	entry := c.functions[entryName][at]
	c.unit.Entry = &entry.Func
	c.requireStage(entry.Span)
	c.checkModes(entry.Span)
	c.checkDefined(entry)
}
