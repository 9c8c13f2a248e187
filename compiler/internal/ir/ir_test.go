package ir

import (
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/types"
)

// counting is a module that counts to four in a loop and stores the count.
type counting struct {
	*Module
	loop, test, counter, next, store *Value
}

func newCounting() counting {
	out := &Global{Name: "out", Type: types.IntType, Space: types.Output}
	f := NewFunc("main", types.VoidType)
	c := counting{Module: &Module{Globals: []*Global{out}, Funcs: []*Func{f}}}
	b := Builder{Func: f, Region: f.Body, Loc: c.NewLoc(diag.Span{Start: 1, End: 2}, 0)}
	in := func(r *Region) *Builder { return &Builder{Func: f, Region: r, Loc: b.Loc} }

	c.loop = b.Control(OpLoop, f.Number(types.IntType, 0))
	c.counter = f.AddPhi(&c.loop.Region(Body).Params, types.IntType, b.Loc)
	body, continuing := in(c.loop.Region(Body)), in(c.loop.Region(Continuing))
	c.test = body.Control(OpIf, body.Op(OpLt, c.counter, f.Number(types.IntType, 4)))
	in(c.test.Region(Then)).Branch(OpExit, c.test)
	in(c.test.Region(Else)).Branch(OpExit, c.loop, c.counter)
	body.Branch(OpContinue, c.loop)
	c.next = continuing.Op(OpAdd, c.counter, f.Number(types.IntType, 1))
	continuing.Branch(OpNext, c.loop, c.next)
	c.store = b.Store(f.Global(out), f.AddPhi(&c.loop.Control().Results, types.IntType, b.Loc))
	b.End(OpReturn)
	return c
}

func TestVerifierFindsEachKindOfDamage(t *testing.T) {
	if err := Verify(newCounting().Module); err != nil {
		t.Fatal(err)
	}
	for want, damage := range map[string]func(c counting){
		"not defined where":   func(c counting) { c.store.Args[1] = c.counter },
		"types do not suit":   func(c counting) { c.next.Args[1] = c.Entry().Number(types.UintType, 1) },
		"do not suit the phi": func(c counting) { c.test.Region(Else).Terminator().Args = nil },
		"no terminator":       func(c counting) { c.test.Region(Then).Values = nil },
		"no location":         func(c counting) { c.next.Loc = 0 },
		"another function":    func(c counting) { c.next.Args[1] = NewFunc("other", types.VoidType).Number(types.IntType, 1) },
		"not the module's":    func(c counting) { c.Globals = nil },
		"only next may leave": func(c counting) { c.loop.Region(Continuing).Terminator().SetBranch(OpExit, c.loop) },
		"cannot reach":        func(c counting) { c.test.Region(Then).Terminator().SetBranch(OpNext, c.loop) },
	} {
		c := newCounting()
		damage(c)
		if err := Verify(c.Module); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyBottomForbidsBranchesOfSeveralLevels(t *testing.T) {
	c := newCounting()
	f := c.Entry()
	block := f.NewControl(OpBlock, c.loop.Loc)
	block.Region(Body).Values, c.test.Region(Else).Values = c.test.Region(Else).Values, []*Value{block, f.NewValue(OpUnreachable, types.VoidType, c.loop.Loc)}
	if err := Verify(c.Module); err != nil {
		t.Error(err)
	}
	c.Level = Bottom
	if err := Verify(c.Module); err == nil || !strings.Contains(err.Error(), "several levels") {
		t.Errorf("got %v", err)
	}
}

func TestCloneSharesNothingThatChanges(t *testing.T) {
	c := newCounting()
	clone := c.Clone()
	before := clone.String()
	c.next.Op, c.Globals[0].Name, c.test.Region(Then).Values = OpSub, "renamed", nil
	if err := Verify(clone); err != nil || clone.String() != before {
		t.Errorf("%v\n%s", err, clone)
	}
}

func TestRemovePhisDropsTheirOperands(t *testing.T) {
	c := newCounting()
	f := c.Entry()
	c.counter.ReplaceWith(f.Number(types.IntType, 7))
	f.RemovePhis(func(phi *Value) bool { return phi.Op == OpForward })
	f.Sweep()
	if err := Verify(c.Module); err != nil || len(c.loop.Args) != 0 || c.next.Args[0].Constant().Int(0) != 7 {
		t.Errorf("%v\n%s", err, c.Module)
	}
}

func TestEveryOpHasItsOwnNameAndARule(t *testing.T) {
	for op := range NumOps {
		if named, ok := OpNamed(op.String()); !ok || named != op || op.String() == "" {
			t.Errorf("op %d is called %q", op, op)
		}
		if op >= OpVar && opTable[op].typing == nil {
			t.Errorf("%s has no typing rule", op)
		}
	}
}

func TestLanesCompose(t *testing.T) {
	if got := LanesOf(3, 2, 1).Then(LanesOf(2, 1, 1, 0)); got.String() != "yzzw" || got.Mask() != 0b1110 {
		t.Errorf("got %s, mask %b", got, got.Mask())
	}
}

func TestEqualConstantsAreOneOperand(t *testing.T) {
	f, array := NewFunc("", types.VoidType), types.ArrayOf(types.IntType, 5000)
	var first []*Value
	for i := range 1000 {
		first = append(first, f.Number(types.IntType, float64(i)))
	}
	for i, v := range first {
		if f.Const(Number(types.IntType, float64(i))) != v || f.Number(types.UintType, float64(i)) == v {
			t.Fatalf("%d is not interned by its type and value", i)
		}
	}
	// The hash skips this word.
	almostZero := Zero(array)
	almostZero.Bits[1] = 1
	if f.Zero(array) != f.Const(Zero(array)) || f.Zero(array) == f.Const(almostZero) {
		t.Error("large constants are not interned by their value")
	}
}

func TestRecycledValuesComeBackBlank(t *testing.T) {
	f := NewFunc("", types.VoidType)
	one := f.Number(types.IntType, 1)
	old := f.NewValue(OpAdd, types.IntType, 1, one, one)
	old.Name, old.Imm, old.Flags = "sum", 3, Precise
	f.Recycle(old)
	v := f.NewValue(OpNeg, types.IntType, 2, one)
	if v != old || v.Describe() != "int %2 = neg(int 1)" || v.Flags != 0 || v.aux != nil {
		t.Errorf("got %+v", *v)
	}
}

func TestClonesAddLocationsApart(t *testing.T) {
	m := newCounting().Module
	clone := m.Clone()
	for i := range diag.Pos(3 * locationsInPage) {
		here, there := diag.Span{Start: i, End: i + 5}, diag.Span{Start: i, End: i + 6}
		if a, b := m.NewLoc(here, 0), clone.NewLoc(there, 0); m.Location(a).Span != here || clone.Location(b).Span != there {
			t.Fatalf("location %d is shared", a)
		}
	}
}
