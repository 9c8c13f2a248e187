//go:build js && wasm

package main

import (
	"maps"
	"slices"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
)

// compile brings the build up to date. Edits are not delayed: those that arrive during a
// compilation are gathered into the next one.
func (a *app) compile() {
	a.outdated = a.compiling
	if !a.compiling {
		a.requestBuild()
	}
	a.on.edited.emit()
}

func (a *app) requestBuild() {
	a.compiling, a.outdated = true, false
	doc := a.doc
	ask(a, "compile", protocol.Compile, &doc.Program, func(build *protocol.Build, err error) {
		if err != nil {
			build.Diagnostics = faultDiagnostics(err)
		}
		outdated := a.outdated
		a.compiling = false
		if outdated {
			a.requestBuild()
		}
		// The picture takes even an outdated build, or it would stand still while a number is dragged.
		if doc == a.doc && !hasErrors(build.Diagnostics) {
			a.lastGood = build
			a.preview.load()
		}
		if !outdated {
			a.build, a.problems = build, nil
			a.report("build", build.Diagnostics)
			a.on.built.emit()
		}
	})
}

// compiled reports whether the current program has been compiled without errors.
func (a *app) compiled() bool { return !a.compiling && a.build == a.lastGood }

// report replaces the diagnostics from one origin. A new build clears them all.
func (a *app) report(origin string, diagnostics []protocol.Diagnostic) {
	if a.problems == nil {
		a.problems = map[string][]protocol.Diagnostic{}
	} else if len(diagnostics)+len(a.problems[origin]) == 0 {
		return
	}
	a.problems[origin] = diagnostics
	a.on.reported.emit()
	a.showState()
}

// diagnostics returns those of every origin, each once, errors first.
func (a *app) diagnostics() []protocol.Diagnostic {
	var errors, warnings []protocol.Diagnostic
	for _, origin := range slices.Sorted(maps.Keys(a.problems)) {
		for _, d := range a.problems[origin] {
			list := &warnings
			if d.IsError() {
				list = &errors
			}
			if !slices.ContainsFunc(*list, func(e protocol.Diagnostic) bool { return e.Range == d.Range && e.Message == d.Message }) {
				*list = append(*list, d)
			}
		}
	}
	return append(errors, warnings...)
}

func (a *app) diagnosticsOf(tab project.Tab) []protocol.Diagnostic {
	return slices.DeleteFunc(a.diagnostics(), func(d protocol.Diagnostic) bool { return d.Tab != tab })
}

func hasErrors(diagnostics []protocol.Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, protocol.Diagnostic.IsError)
}

func faultDiagnostics(err error) []protocol.Diagnostic {
	return []protocol.Diagnostic{{Severity: "error", Message: "the compiler failed: " + err.Error()}}
}
