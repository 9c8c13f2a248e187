package passes

import (
	"slices"

	"github.com/selenite/selenite/compiler/internal/ir"
)

// Targets returns the presets. The first is the default.
func Targets() []Info {
	return []Info{
		{"vector", "Has vector registers and every built-in function."},
		{"scalar", "Does one operation a component, as most GPUs of today do."},
		{"minimal", "Has arithmetic and a few elementary functions; other built-ins are decomposed into those."},
		{"physical", "Is the vector target with inputs and outputs in numbered slots, for viewing as IR."},
	}
}

// Preset adds what a named preset asks for to a back end's own target. The empty name is the default.
func Preset(name string, base ir.Target) (ir.Target, bool) {
	switch name {
	case "", "vector":
	case "scalar":
		base.Scalar = true
	case "minimal":
		for _, s := range switches {
			base.Lacks.Add(s.ops...)
		}
		base.NoProjection = true
	case "physical":
		base.PhysicalIO = true
	default:
		return base, false
	}
	return base, true
}

// A targetSwitch takes one thing away from the target: some ops, or else whatever set clears.
type targetSwitch struct {
	name, description string
	ops               []ir.Op
	set               func(t *ir.Target)
}

func lacking(name, description string, ops ...ir.Op) targetSwitch {
	return targetSwitch{name: "decompose-" + name, description: description, ops: ops}
}

var switches = []targetSwitch{
	lacking("min", "Turns min into a comparison and a select.", ir.OpMin),
	{name: "physical-io", description: "Moves inputs and outputs through numbered slots.", set: func(t *ir.Target) { t.PhysicalIO = true }},
}

// Switches returns the names in Options.Enable that tailor the target rather than name a pass.
func Switches() []Info {
	list := make([]Info, len(switches))
	for i, s := range switches {
		list[i] = Info{s.name, s.description}
	}
	return list
}

// applySwitches never gives a target back what it lacks, since a back end may have no way to spell it.
func applySwitches(t ir.Target, enable, disable []string) ir.Target {
	for _, s := range switches {
		if slices.Contains(enable, s.name) && !slices.Contains(disable, s.name) {
			if t.Lacks.Add(s.ops...); s.set != nil {
				s.set(&t)
			}
		}
	}
	return t
}
