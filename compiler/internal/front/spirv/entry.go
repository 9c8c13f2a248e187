package spirv

import (
	"cmp"
	"slices"
	"strings"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/types"
)

// A module may have many entry points. One is read, with only its own variables.

func (r *reader) chooseEntry(wanted string) {
	var names []string
	for _, entry := range r.entries {
		name, _ := spv.String(entry.Operands[2:])
		names = append(names, name)
	}
	wanted = cmp.Or(wanted, "main")
	at := slices.Index(names, wanted)
	switch {
	case len(names) == 0:
		r.fail("the module has no entry point")
	case at < 0 && (wanted != "main" || len(names) > 1):
		r.in = r.entries[0]
		r.fail("the module has no entry point named %q; it has %s", wanted, strings.Join(names, ", "))
	}
	r.entry = r.entries[max(at, 0)]
	r.in = r.entry
	var known bool
	if r.m.Stage, known = spv.Stages.Value(r.entry.Operands[0]); !known {
		r.fail("the execution model %s is not supported", spv.KindExecutionModel.Name(r.entry.Operands[0]))
	}
}

// keepEntryGlobals drops the variables that belong to other entry points.
func (r *reader) keepEntryGlobals() {
	listed := map[*ir.Global]bool{}
	_, ids := spv.String(r.entry.Operands[2:])
	for _, id := range ids {
		listed[r.id(id).global] = true
	}
	r.m.Globals = slices.DeleteFunc(r.m.Globals, func(g *ir.Global) bool {
		return !g.StaticUse && (g.Builtin == types.BuiltinPerVertex || !listed[g] && len(r.entries) > 1)
	})
}
