//go:build js && wasm

package main

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"syscall/js"
	"unicode"

	"github.com/selenite/selenite/compiler/service"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

func init() { feature(setUpFiles) }

// largestFile is far more than the compiler takes. It keeps a video dropped by mistake from
// exhausting the page's memory. Project files, which hold pictures, have no limit.
const largestFile = 32 << 20

func setUpFiles(a *app) {
	a.addCommand(command{id: "new", title: "New shader", place: "File", order: 10, run: func() {
		a.openInPlace(&project.Document{Program: project.Program{Source: project.Template(project.Main, project.Shadertoy)}})
		a.editor.Focus()
	}})
	a.addCommand(command{id: "open", title: "Open…", place: "File", order: 20, keys: "Mod+O", run: func() { ui.PickFile("", a.openFile) }})
	a.addCommand(command{id: "save", title: "Save this tab’s text", place: "File", order: 40, keys: "Mod+S", run: a.saveSource})

	body := ui.Find("body").OnDrop(a.openFile)
	body.On("dragover", func(event js.Value) {
		if event.Get("dataTransfer").Get("types").Call("includes", "Files").Bool() {
			event.Call("preventDefault")
			body.Mark("dropping", true)
		}
	})
	for _, event := range []string{"dragleave", "drop"} {
		body.On(event, func(js.Value) { body.Mark("dropping", false) })
	}
}

func (a *app) openFile(file js.Value) {
	switch name := file.Get("name").String(); {
	case strings.HasPrefix(file.Get("type").String(), "image/"):
		a.openImage(file)
	case project.IsFile(name):
		ui.ReadText(file, func(text string) { a.openProjectFile(name, text) })
	case file.Get("size").Float() > largestFile:
		ui.Alert(name + " is larger than " + strconv.Itoa(largestFile>>20) + " MiB, which is too large for a shader.")
	case strings.EqualFold(path.Ext(name), ".json"):
		ui.ReadText(file, func(text string) { a.openShadertoyExport(name, text) })
	default:
		a.openShader(name, file)
	}
}

// openShader reads the bytes first, since they tell SPIR-V from text whatever the name.
func (a *app) openShader(name string, file js.Value) {
	ui.ReadBytes(file, func(data []byte) {
		doc := &project.Document{Title: name}
		if doc.Language, doc.Stage = service.Detect(name, data); doc.Language == "spirv" {
			doc.Binary = data
			a.openInPlace(doc)
			return
		}
		ui.ReadText(file, func(text string) {
			doc.Source = text
			a.openInPlace(doc)
		})
	})
}

func (a *app) openProjectFile(name, text string) {
	doc, err := project.DecodeFile(text)
	if err != nil {
		ui.Alert(name + ": " + err.Error())
		return
	}
	a.open(doc)
}

// openImage gives a picture to the first sampler that has none, or else to the first.
func (a *app) openImage(file js.Value) {
	samplers := slices.DeleteFunc(a.tabSamplers(), func(s protocol.Sampler) bool { return !slices.Contains(s.Sources, project.SourceImage) })
	if len(samplers) == 0 {
		ui.Alert("This shader reads no 2D texture. Declare a sampler2D or use iChannel0, then drop the picture again.")
		return
	}
	free := slices.IndexFunc(samplers, func(s protocol.Sampler) bool { return a.channel(s).Image == "" })
	a.readImage(file, func(channel project.Channel) { a.setChannel(samplers[max(free, 0)], channel) })
}

func (a *app) openShadertoyExport(name, text string) {
	doc, notes, err := project.ImportShadertoy([]byte(text))
	if err != nil {
		ui.Alert(name + ": " + err.Error())
		return
	}
	a.openInPlace(doc)
	if len(notes) > 0 {
		list := ui.New("ul", "rows")
		for _, note := range notes {
			list.Add(ui.Text("li", "", note))
		}
		ui.Dialog("Not everything could be carried over", list)
	}
}

func (a *app) saveSource() {
	tab, extension := a.doc.CurrentTab(), "."+a.doc.MainStage()
	content := []byte(a.doc.Text(tab))
	switch {
	case tab == project.Vertex:
		extension = ".vert"
	case tab != project.Main:
		extension = "." + string(tab) + ".glsl"
	case a.doc.Language == "hlsl":
		extension += ".hlsl"
	case a.doc.Language == "ir":
		extension = ".ll"
	case a.doc.Language == "spirv":
		extension, content = ".spv", a.doc.Binary
	}
	ui.Download(a.fileName(extension), ui.Blob(content))
}

// fileName names a download after the document.
func (a *app) fileName(extension string) string {
	title, _, _ := strings.Cut(a.doc.Title, ".")
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.Join(words, "-"), "shader") + extension
}
