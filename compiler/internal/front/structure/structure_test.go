package structure_test

import (
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/structure"
	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A graph is a program in which each block mixes its own number into a hash, and branches on that hash.
type graph []vertex

type vertex struct {
	// targets are none for a return, one for a jump, two for a conditional and more for a switch.
	targets []int
	// merge, loopMerge and loopContinue are absent where they are 0. A block that is empty only passes the hash on.
	merge, loopMerge, loopContinue int
	empty                          bool
	// earlier is a dominator whose hash is mixed in too.
	earlier int
}

const multiplier = 2654435761

// run returns the hash at the return, or false if there is none soon.
func (g graph) run(hash uint32) (uint32, bool) {
	hashes := make([]uint32, len(g))
	for at, steps := 0, 0; steps < 200+3*len(g); steps++ {
		v := g[at]
		if !v.empty {
			hash = (hash+uint32(at))*multiplier + hashes[v.earlier]
		}
		hashes[at] = hash
		if len(v.targets) == 0 {
			return hash, true
		}
		at = v.targets[int(hash>>16)%len(v.targets)]
	}
	return 0, false
}

// build returns the graph as a verified shader, from the uniform seed to a colour.
func (g graph) build() (*ir.Module, error) {
	seed, out := &ir.Global{Name: "seed", Type: types.UintType, Space: types.Uniform}, &ir.Global{Name: "out", Type: types.UintType, Space: types.Output}
	f := ir.NewFunc("main", types.VoidType)
	m := &ir.Module{Stage: types.Fragment, Globals: []*ir.Global{seed, out}, Funcs: []*ir.Func{f}}
	number := func(n int) *ir.Value { return f.Number(types.UintType, float64(n)) }
	blocks, hashes := make([]*structure.Block, len(g)), make([]*ir.Value, len(g))
	for i := range blocks {
		blocks[i] = &structure.Block{Loc: m.NewLoc(diag.Span{Start: diag.Pos(i + 1)}, 0)}
		hashes[i] = f.NewValue(ir.OpPhi, types.UintType, blocks[i].Loc)
	}
	optional := func(i int) *structure.Block { return map[bool]*structure.Block{true: blocks[i]}[i > 0] }
	incoming := make([][]structure.Incoming, len(g))
	for i, v := range g {
		block := blocks[i]
		b := ir.Builder{Func: f, Region: &block.Code, Loc: block.Loc}
		var hash, earlier *ir.Value
		if i == 0 {
			hash, earlier = b.Load(f.Global(seed)), number(0)
		} else {
			hash, earlier = f.NewValue(ir.OpPhi, types.UintType, b.Loc), hashes[v.earlier]
			block.Phis = []structure.Phi{{Value: hash}}
		}
		if !v.empty {
			hash = b.Op(ir.OpAdd, b.Op(ir.OpMul, b.Op(ir.OpAdd, hash, number(i)), number(multiplier)), earlier)
		}
		hashes[i].ReplaceWith(hash)
		if len(v.targets) == 0 {
			b.Store(f.Global(out), hash)
			b.End(ir.OpReturn)
		} else if len(v.targets) > 1 {
			block.Selector = b.Op(ir.OpRem, b.Op(ir.OpShr, hash, number(16)), number(len(v.targets)))
		}
		if len(v.targets) == 2 {
			block.Selector = b.Op(ir.OpEq, block.Selector, number(0))
		}
		for j, target := range v.targets {
			block.Targets, incoming[target] = append(block.Targets, blocks[target]), append(incoming[target], structure.Incoming{From: block, Value: hash})
			if j > 0 && len(v.targets) > 2 {
				block.Labels = append(block.Labels, uint64(j))
			}
		}
		block.Merge = optional(v.merge)
		if v.loopMerge > 0 {
			block.Loop = &structure.Loop{Merge: blocks[v.loopMerge], Continue: optional(v.loopContinue), Loc: b.Loc}
		}
	}
	for i, block := range blocks[1:] {
		block.Phis[0].Incoming = incoming[i+1]
	}
	if err := structure.Build(m, f, blocks); err != nil {
		return nil, err
	}
	return m, ir.Verify(m)
}

// check fails unless the regions compute what the graph does, and returns how many runs ended.
func (g graph) check(t *testing.T, m *ir.Module) (ended int) {
	t.Helper()
	machine, err := interp.New(m)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint32(12) {
		if want, ends := g.run(seed); ends {
			machine.Set("seed", float64(seed))
			if got, err := machine.Pixel(0, 0); err != nil || got.Color()[0] != float64(want) {
				t.Fatalf("seed %d gives %v (%v), not %d, in %+v\n%s", seed, got.Color()[0], err, want, g, m)
			}
			ended++
		}
	}
	return ended
}

// reaches reports whether a path that avoids one block leads from the entry to another.
func (g graph) reaches(goal, avoided int) bool {
	seen := map[int]bool{avoided: true}
	var visit func(int) bool
	visit = func(at int) bool {
		if seen[at] {
			return false
		}
		seen[at] = true
		return at == goal || slices.ContainsFunc(g[at].targets, visit)
	}
	return visit(0)
}

// randomGraph returns a reducible graph: forward edges anywhere, and back edges to dominators.
func randomGraph(random *rand.Rand) graph {
	g := make(graph, 3+random.IntN(14))
	for i := range g[:len(g)-1] {
		for range []int{0, 1, 1, 1, 2, 2, 2, 2, 2, 4}[random.IntN(10)] {
			g[i].targets = append(g[i].targets, i+1+random.IntN(min(len(g)-i-1, 5)))
		}
	}
	for i := 1; i < len(g); i++ {
		dominators := []int{0}
		for d := 1; d < i && g.reaches(i, -1); d++ {
			if !g.reaches(i, d) {
				dominators = append(dominators, d)
			}
		}
		g[i].earlier, dominators[0] = dominators[random.IntN(len(dominators))], i
		if len(g[i].targets) > 0 && random.IntN(4) == 0 {
			g[i].targets = slices.Insert(g[i].targets, random.IntN(2), dominators[random.IntN(len(dominators))])
		}
	}
	return g
}

func TestAnyReducibleGraphKeepsItsMeaning(t *testing.T) {
	random, ended := rand.New(rand.NewPCG(1, 1)), 0
	for range 1500 {
		g := randomGraph(random)
		m, err := g.build()
		if err != nil {
			t.Fatalf("%v in %+v", err, g)
		}
		ended += g.check(t, m)
	}
	if ended < 10000 {
		t.Errorf("only %d runs ended", ended)
	}
}

func TestWrongDeclarationsNeverChangeTheMeaning(t *testing.T) {
	random, accepted := rand.New(rand.NewPCG(2, 2)), 0
	for range 1500 {
		g := randomGraph(random)
		for range 3 {
			g[random.IntN(len(g))].merge = random.IntN(len(g))
		}
		header := &g[random.IntN(len(g))]
		header.loopMerge, header.loopContinue = random.IntN(len(g)), random.IntN(len(g))
		if m, err := g.build(); err == nil {
			g.check(t, m)
			accepted++
		} else if !err.(*ir.Violation).Span.IsValid() {
			t.Fatalf("%v has no place, in %+v", err, g)
		}
	}
	if accepted < 1000 {
		t.Errorf("only %d graphs were accepted", accepted)
	}
}

// shape spells the control instructions and branches of a region.
func shape(r *ir.Region) string {
	var words []string
	for _, v := range r.Values {
		if v.Op.Is(ir.Branches) {
			words = append(words, v.Op.String()+"-"+v.Target().Op.String())
		} else if v.Op.Is(ir.Terminates | ir.OwnsRegions) {
			words = append(words, v.Op.String())
		}
		if v.Op.Is(ir.OwnsRegions) {
			for _, inner := range v.Control().Regions {
				words = append(words, "{"+shape(inner)+"}")
			}
		}
	}
	return strings.Join(words, " ")
}

func to(targets ...int) vertex { return vertex{targets: targets} }

func TestShapes(t *testing.T) {
	for name, c := range map[string]struct {
		graph graph
		want  string
	}{
		"for": {graph{to(1), {targets: []int{2, 4}, loopMerge: 4, loopContinue: 3}, to(3), to(1), {}},
			"loop {if {exit-if} {exit-loop} continue-loop} {next-loop} return"},
		"undeclared loop": {graph{to(1), to(2, 3), to(1), {}},
			"loop {if {exit-if} {exit-loop} continue-loop} {next-loop} return"},
		"do-while with continue": {graph{to(1), {targets: []int{2}, loopMerge: 5, loopContinue: 4}, {targets: []int{4, 3}, merge: 3}, to(4), to(1, 5), {}},
			"loop {block {if {exit-block} {exit-if} exit-block} if {exit-if} {exit-loop} continue-loop} {next-loop} return"},
		"unreachable merge": {graph{{targets: []int{1, 2}, merge: 3}, {}, {}, {}},
			"if {return} {return} unreachable"},
		"jump with a merge": {graph{{targets: []int{1}, merge: 3}, to(3, 2), to(3), {}},
			"block {if {exit-block} {exit-if} exit-block} return"},
		"fallthrough out of order": {graph{{targets: []int{4, 1, 2, 3}, merge: 4}, to(4), to(4), to(1), {}},
			"switch {exit-switch} {fallthrough-switch} {exit-switch} {exit-switch} return"},
		"fallthrough from inside an if": {graph{{targets: []int{5, 1, 4}, merge: 5}, {targets: []int{2, 3}, merge: 3}, to(4), to(4), to(5), {}},
			"switch {block {if {exit-block} {exit-if} exit-block} fallthrough-switch} {exit-switch} {exit-switch} return"},
	} {
		m, err := c.graph.build()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := shape(m.Entry().Body); got != c.want {
			t.Errorf("%s is\n%s, not\n%s", name, got, c.want)
		}
		c.graph.check(t, m)
	}
}

func TestLadderComesOutFlat(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(256 << 10))
	for _, rungs := range []int{40, 5000} {
		// Each rung is a test, its arm and its merge, which only leads to the merge before.
		g := make(graph, 3*rungs+1)
		for test := 0; test < 3*rungs; test += 3 {
			g[test] = vertex{targets: []int{test + 1, test + 3}, merge: test + 2}
			g[test+1], g[test+2] = to(test+2), vertex{targets: []int{test - 1}, empty: true}
		}
		g[2], g[3*rungs] = vertex{}, to(3*rungs-1)
		m, err := g.build()
		if err != nil {
			t.Fatal(err)
		}
		if depth := m.Entry().Body.Depth(); depth != 2 || g.check(t, m) == 0 {
			t.Errorf("%d rungs are %d deep", rungs, depth)
		}
	}
}

func TestRefusals(t *testing.T) {
	nested := make(graph, 2*ir.MaxDepth+3)
	for i := range ir.MaxDepth + 1 {
		merge := len(nested) - 1 - i
		nested[i], nested[merge-1] = vertex{targets: []int{i + 1, merge}, merge: merge}, to(merge)
	}
	for want, g := range map[string]graph{
		"more than one way in":      {to(1, 2), to(2, 3), to(1), {}},
		"not defined on every path": {to(1, 2), to(3), to(3), {earlier: 1}},
		"nested too deeply":         nested,
	} {
		if _, err := g.build(); err == nil || !strings.Contains(err.Error(), want) || !err.(*ir.Violation).Span.IsValid() {
			t.Errorf("got %v, want a located %q", err, want)
		}
	}
}
