//go:build js && wasm

package main

import (
	"strconv"
	"syscall/js"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() {
	feature(func(a *app) {
		a.addCommand(command{id: "export", title: "Save project file", place: "File", order: 50, run: a.saveProjectFile})
		a.addCommand(command{id: "command-line", title: "Copy as command line", place: "Share", order: 30, run: a.copyCommandLine})
		a.addCommand(command{id: "bug-report", title: "Copy bug report", place: "Share", order: 40, run: a.copyBugReport})
	})
}

func (a *app) saveProjectFile() {
	content, err := project.EncodeFile(a.snapshot())
	if err != nil {
		ui.Alert(sentence(err))
		return
	}
	ui.Download(a.fileName(project.FileExtension), ui.Blob(content))
}

func (a *app) copyCommandLine() {
	// The compiler needs the program alone, and pictures would make the line too long for a shell.
	if link, ok := a.linkOrAlert(&project.Document{Program: a.doc.Program}); ok {
		ui.Copy("Command line", a.doc.CommandLine(link))
	}
}

func (a *app) copyBugReport() {
	report := project.Report{GPU: a.gpuName(), Browser: js.Global().Get("navigator").Get("userAgent").String()}
	report.Link, _ = a.linkOrAlert(a.snapshot())
	for _, d := range a.diagnostics() {
		report.Problems = append(report.Problems, strconv.Itoa(d.Line)+":"+strconv.Itoa(d.Column)+": "+d.Severity+": "+d.Message)
	}
	ui.Copy("Bug report", a.snapshot().BugReport(report))
}

func (a *app) gpuName() string {
	renderer := a.preview.element.Get("renderer")
	if renderer.IsNull() {
		return "no WebGL2"
	}
	gl := renderer.Get("gl")
	parameter := gl.Get("RENDERER")
	if info := gl.Call("getExtension", "WEBGL_debug_renderer_info"); info.Truthy() {
		parameter = info.Get("UNMASKED_RENDERER_WEBGL")
	}
	return gl.Call("getParameter", parameter).String()
}
