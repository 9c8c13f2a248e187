// Package passes turns Top IR into Bottom IR. Each pass has a file, and schedule.go orders them.
//
// No pass changes a defined result unless fast math is asked for, and then never that of a precise or
// invariant value. Every instruction keeps its own precision, so a user computes at no less than it did
// whatever replaces its operands. Between passes the module always verifies.
package passes

import (
	"fmt"
	"slices"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/types"
)

// Options steer Run. The zero value optimises for a vector machine that has every op.
type Options struct {
	Target ir.Target
	// NoOptimize runs only what a back end needs, and the passes in Enable.
	NoOptimize bool
	FastMath   bool
	// Verify checks the module after every pass.
	Verify bool
	// FilterInactive drops the interface variables that the optimised shader does not use.
	FilterInactive bool
	// Enable and Disable name passes or switches; Disable wins. What a back end needs runs regardless.
	Enable, Disable []string
	// Limit, if set, lets only that many steps optimise; the rest do what a back end needs.
	Limit types.Optional
	// Extra is a pass from outside the table.
	Extra *Extra
	// After sees the module after each step, and must not change it.
	After func(step Step, m *ir.Module)
}

// Info names a pass, a target or a switch, and describes it in one sentence.
type Info struct{ Name, Description string }

// Step is one run of a pass.
type Step struct {
	Info
	// Index counts from 0. With a Limit of Index+1, this is the last step that optimises.
	Index   int
	Changed bool
	// Required says that a back end needs the step, so that disabling its pass does not remove it.
	Required bool
}

// Extra is an optimisation that runs once, following the first step of the pass named After.
type Extra struct {
	Info
	After string
	Run   func(m *ir.Module) (changed bool)
}

// List returns the passes, in the order in which they first run.
func List() []Info {
	var list []Info
	for _, entry := range schedule {
		if !slices.Contains(list, entry.pass.Info) {
			list = append(list, entry.pass.Info)
		}
	}
	return list
}

// IsName reports whether Enable and Disable accept a name.
func IsName(name string) bool {
	named := func(info Info) bool { return info.Name == name }
	return slices.ContainsFunc(List(), named) || slices.ContainsFunc(Switches(), named)
}

// Run turns a module of any level into Bottom IR, in place. What the shader is to blame for goes to
// diags and leaves the module unfinished; an error is a fault of the compiler.
func Run(m *ir.Module, o Options, diags *diag.List) error {
	o.Target = applySwitches(o.Target, o.Enable, o.Disable)
	c := &context{Options: o, module: m, diags: diags, budgets: fullBudgets, settled: map[*ir.Func][]*pass{}, fruitful: map[*pass]bool{}}
	m.Level, c.looseHandles = ir.Between, hasLooseHandles(m)
	for _, entry := range schedule {
		if err := c.runEntry(entry); err != nil || c.refused {
			return err
		}
	}
	m.Level = ir.Bottom
	return c.verify("the last pass")
}

// A pass works on the whole module or on each function, and reports whether it changed anything.
type pass struct {
	Info
	onModule func(c *context) bool
	onFunc   func(c *context, f *ir.Func) bool
}

// context is the state of one Run.
type context struct {
	Options
	module  *ir.Module
	diags   *diag.List
	refused bool
	steps   int
	// optimizing says that the running pass is wanted for its own sake, not only by a back end.
	optimizing bool
	// settled holds the passes that have seen each function since it last changed.
	settled map[*ir.Func][]*pass
	// fruitful says whether the latest run of each pass changed anything.
	fruitful map[*pass]bool
	// summaries holds the effects of each function, once they are asked for.
	summaries map[*ir.Func]ir.Effects
	// tailored says that the ops that the target lacks are gone, and must not come back.
	tailored bool
	// looseHandles says that the module holds handles in a way that Bottom IR does not allow.
	looseHandles bool
	scratch      scratch
	budgets      budgets
}

func (c *context) runEntry(e entry) error {
	required := e.required(c)
	c.optimizing = c.wants(e.pass) && e.useful(c)
	if !required && !c.optimizing || c.isSettled(e.pass) {
		return nil
	}
	c.fruitful[e.pass] = c.apply(e.pass)
	if err := c.finishStep(Step{Info: e.pass.Info, Changed: c.fruitful[e.pass], Required: required}); err != nil {
		return err
	}
	extra := c.Extra
	if extra == nil || extra.After != e.pass.Name || !c.withinLimit() || slices.Contains(c.Disable, extra.Name) {
		return nil
	}
	c.Extra = nil
	clear(c.settled)
	return c.finishStep(Step{Info: extra.Info, Changed: extra.Run(c.module)})
}

func (c *context) wants(p *pass) bool {
	return c.withinLimit() && (!c.NoOptimize || slices.Contains(c.Enable, p.Name)) && !slices.Contains(c.Disable, p.Name)
}

func (c *context) withinLimit() bool { return !c.Limit.IsSet() || c.steps < c.Limit.Value() }

func (c *context) isSettled(p *pass) bool {
	return p.onFunc != nil && !slices.ContainsFunc(c.module.Funcs, func(f *ir.Func) bool { return !slices.Contains(c.settled[f], p) })
}

func (c *context) apply(p *pass) (changed bool) {
	if p.onModule != nil {
		return p.onModule(c)
	}
	for _, f := range c.module.Funcs {
		if slices.Contains(c.settled[f], p) {
			continue
		}
		if !c.refused && p.onFunc(c, f) {
			changed = true
			c.touch(f)
		}
		c.settled[f] = append(c.settled[f], p)
	}
	return changed
}

// touch records that a function has changed. Passes on the whole module call it themselves.
func (c *context) touch(f *ir.Func) { c.settled[f] = c.settled[f][:0] }

func (c *context) finishStep(step Step) error {
	if c.refused {
		return nil
	}
	step.Index = c.steps
	c.steps++
	if step.Changed {
		if err := c.verify(step.Name); err != nil {
			return err
		}
	}
	if c.After != nil {
		c.After(step, c.module)
	}
	return nil
}

func (c *context) verify(after string) error {
	if !c.Verify {
		return nil
	}
	if err := ir.Verify(c.module); err != nil {
		return fmt.Errorf("after %s: %w", after, err)
	}
	return nil
}

// refuse reports an error in the shader at an instruction, and ends the run after this pass.
func (c *context) refuse(v *ir.Value, format string, args ...any) *diag.Diagnostic {
	c.refused = true
	return c.diags.Errorf(c.module.Location(v.Loc).Span, format, args...)
}

// mayRelax reports whether fast math may change what v computes.
func (c *context) mayRelax(v *ir.Value) bool {
	return c.FastMath && v.Flags&(ir.Precise|ir.Invariant) == 0
}
