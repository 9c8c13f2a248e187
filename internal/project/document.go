// Package project holds what a user edits and shares: the document, its links, and the
// conventions by which shaders from other hosts run unchanged.
//
// A document's JSON is a stored format. Fields may be added, never renamed or given a new meaning.
package project

import (
	"cmp"
	"slices"
)

// Document is a whole repro. Only Source is required.
type Document struct {
	Program
	Title string `json:"title,omitempty"`
	// Uniforms holds the values that the user has set, by source name, such as "lights[1].power".
	Uniforms map[string][]float64 `json:"uniforms,omitempty"`
	// Images holds the pictures that channels name.
	Images map[string]Image `json:"images,omitempty"`
	// Time, in seconds, opens the preview paused.
	Time *float64 `json:"time,omitempty"`
	// Tab is the tab being edited, whose shader the output panes show.
	Tab    Tab    `json:"tab,omitempty"`
	Layout Layout `json:"layout,omitzero"`
	// Pass is the optimisation pass selected in the timeline.
	Pass string `json:"pass,omitempty"`
	// Pixel is the pixel being debugged, from the bottom left.
	Pixel *[2]int `json:"pixel,omitempty"`
	// Lesson names the lesson that the guide shows: a folder of samples/lessons, without its number.
	Lesson string `json:"lesson,omitempty"`
	// Compiler is the version of the compiler that wrote the document.
	Compiler string `json:"compiler,omitempty"`
}

// Program is the part of a document that decides what the compiler is given.
// An empty field has the command line's default.
type Program struct {
	// Source is the text of the Main tab.
	Source string `json:"source"`
	// Binary is the SPIR-V module that stands in for Source when Language is "spirv".
	Binary   []byte `json:"binary,omitempty"`
	Language string `json:"language,omitempty"`
	Stage    string `json:"stage,omitempty"`
	Entry    string `json:"entry,omitempty"`
	// Convention overrides the one detected from the source.
	Convention Convention `json:"convention,omitempty"`
	// Tabs holds the text of every other tab.
	Tabs map[Tab]string `json:"tabs,omitempty"`
	// IR holds, by tab, the IR that the user has edited.
	IR map[Tab]EditedIR `json:"ir,omitempty"`
	// Channels says what the samplers of each tab read, by source name.
	Channels map[Tab]map[string]Channel `json:"channels,omitempty"`
	// Mesh is what a vertex shader draws: "quad", "cube" or "sphere".
	Mesh    string  `json:"mesh,omitempty"`
	Options Options `json:"options,omitzero"`
}

// DefaultMesh is what a vertex shader draws until the user chooses.
const DefaultMesh = "cube"

// Options are the compiler's settings, named as on the command line.
type Options struct {
	Env         string            `json:"env,omitempty"`
	GLSLVersion string            `json:"glslVersion,omitempty"`
	Target      string            `json:"target,omitempty"`
	O0          bool              `json:"O0,omitempty"`
	FastMath    bool              `json:"fastMath,omitempty"`
	Enable      []string          `json:"enable,omitempty"`
	Disable     []string          `json:"disable,omitempty"`
	Defines     map[string]string `json:"defines,omitempty"`
}

// Layout is how the panes differ from their default arrangement.
type Layout struct {
	// Open says, by pane, whether it has been opened or closed.
	Open map[string]bool `json:"open,omitempty"`
	// Front names, by slot, the pane in front of the others that share it.
	Front map[string]string `json:"front,omitempty"`
	// Sizes holds, by slot or column, its share of the room relative to its neighbours.
	Sizes map[string]float64 `json:"sizes,omitempty"`
}

// Tab names one text of a program.
type Tab string

// The tabs.
const (
	Main    Tab = "main"
	Common  Tab = "common"
	BufferA Tab = "bufferA"
	BufferB Tab = "bufferB"
	BufferC Tab = "bufferC"
	BufferD Tab = "bufferD"
	Vertex  Tab = "vertex"
)

// AllTabs lists the tabs in the order that they are shown, and Buffers those that draw off screen.
var (
	AllTabs = []Tab{Main, Common, BufferA, BufferB, BufferC, BufferD, Vertex}
	Buffers = []Tab{BufferA, BufferB, BufferC, BufferD}
)

// Title is the tab's name as people read it.
func (t Tab) Title() string {
	switch t {
	case Main:
		return "Main"
	case Common:
		return "Common"
	case Vertex:
		return "Vertex"
	case TopIR:
		return "Top IR"
	case BottomIR:
		return "Bottom IR"
	}
	if slices.Contains(Buffers, t) {
		return "Buffer " + string(t[len(t)-1:])
	}
	return string(t)
}

// Has reports whether the program has the tab.
func (p *Program) Has(tab Tab) bool {
	_, ok := p.Tabs[tab]
	return tab == Main || ok && slices.Contains(AllTabs, tab)
}

// Text returns the text of a tab.
func (p *Program) Text(tab Tab) string {
	if tab == Main {
		return p.Source
	}
	return p.Tabs[tab]
}

// SetText replaces the text of a tab, adding the tab if it is new.
func (p *Program) SetText(tab Tab, text string) {
	if tab == Main {
		p.Source = text
		return
	}
	Put(&p.Tabs, tab, text)
}

// MainStage is the stage of the Main tab.
func (p *Program) MainStage() string { return cmp.Or(p.Stage, "frag") }

// CurrentTab is Tab, or Main where the document has no such tab.
func (d *Document) CurrentTab() Tab {
	if d.Has(d.Tab) {
		return d.Tab
	}
	return Main
}

// Put stores a value in one of a document's maps, which are nil until they are needed.
func Put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
