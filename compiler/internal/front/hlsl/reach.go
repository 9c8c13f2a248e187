package hlsl

import (
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/tree"
	"github.com/selenite/selenite/compiler/internal/types"
)

// This file reports what is wrong only where the entry point reaches it.

// usage is what a function does that matters only if the entry point reaches it: one file often
// holds the functions of several stages.
type usage struct {
	calls    []callSite
	problems []problem
	visit    visit
}

type callSite struct {
	callee, caller *function
	call           *tree.Call
}

type problem struct {
	span    diag.Span
	message string
}

type visit uint8

const (
	unreached visit = iota
	beingVisited
	reached
)

func (c *checker) usage() *usage {
	if c.function == nil {
		return &c.initialisers
	}
	return &c.function.usage
}

var stageNames = [...]string{"vertex", "hull", "domain", "geometry", "pixel", "compute"}

// restrict notes that the current expression is an error outside some stages.
func (b *builder) restrict(what string, stages ...types.Stage) {
	if slices.Contains(stages, b.stage) {
		return
	}
	var names []string
	for _, stage := range stages {
		names = append(names, stageNames[stage])
	}
	used := b.usage()
	used.problems = append(used.problems, problem{b.span,
		what + " needs a " + strings.Join(names, " or ") + " shader, and this is a " + stageNames[b.stage] + " shader"})
}

// reach follows the calls from root, reporting what is wrong on the way, and returns them.
func (c *checker) reach(root *usage) (sites []callSite) {
	type frame struct {
		*usage
		next int
	}
	for stack := []frame{{usage: root}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		top.visit = beingVisited
		if top.next == len(top.calls) {
			for _, p := range top.problems {
				c.errors.Errorf(p.span, "%s", p.message)
			}
			top.visit, stack = reached, stack[:len(stack)-1]
			continue
		}
		site := top.calls[top.next]
		top.next++
		sites = append(sites, site)
		switch callee := site.callee; {
		case callee.tree.Body == nil:
			c.errors.Errorf(site.call.Span, "'%s' is declared, but has no body", callee.result.name.Text)
		case callee.visit == beingVisited:
			c.errors.Errorf(site.call.Span, "'%s' calls itself, directly or not, and a shader cannot recurse", callee.result.name.Text)
		case callee.visit == unreached:
			stack = append(stack, frame{usage: &callee.usage})
		}
	}
	return sites
}
