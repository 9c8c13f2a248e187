//go:build js && wasm

package main

import (
	"cmp"
	"slices"
	"strings"
	"syscall/js"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

var (
	filters = []ui.Choice{{Value: "nearest", Title: "Nearest"}, {Value: "linear", Title: "Linear"}, {Value: "mipmap", Title: "Mipmap"}}
	wraps   = []ui.Choice{{Value: "clamp", Title: "Clamp"}, {Value: "repeat", Title: "Repeat"}, {Value: "mirror", Title: "Mirror"}}
)

func (a *app) channel(sampler protocol.Sampler) project.Channel {
	return cmp.Or(a.doc.Channels[sampler.Tab][sampler.Name], sampler.Default)
}

func (a *app) setChannel(sampler protocol.Sampler, channel project.Channel) {
	a.doc.SetChannel(sampler.Tab, sampler.Name, channel)
	a.doc.DropUnusedImages()
	// A Shadertoy channel that becomes a cube map changes its type in the wrapper.
	a.edit()
}

func (a *app) channelsByPass() map[string]map[string]project.Channel {
	passes := map[string]map[string]project.Channel{}
	for _, sampler := range a.lastGood.Samplers {
		channels, channel := passes[sampler.Pass], a.channel(sampler)
		// Where rows count from the top, a picture is upright as it is stored.
		if slices.ContainsFunc(a.lastGood.Passes, func(p protocol.Pass) bool { return p.Name == sampler.Pass && p.TopDown }) {
			channel.Flip = !channel.Flip
		}
		project.Put(&channels, sampler.Name, channel)
		passes[sampler.Pass] = channels
	}
	return passes
}

// tabSamplers returns the samplers of the tab being edited. A build with errors still names
// Shadertoy's channels, since the cure may be to make one a cube map.
func (a *app) tabSamplers() []protocol.Sampler {
	samplers, tab := a.build.Samplers, a.doc.CurrentTab()
	if len(samplers) == 0 {
		samplers = a.lastGood.Samplers
	}
	if !slices.Contains(project.Buffers, tab) {
		tab = project.Main
	}
	return slices.DeleteFunc(slices.Clone(samplers), func(s protocol.Sampler) bool { return s.Pass != string(tab) })
}

func (a *app) channelRow(sampler protocol.Sampler) []ui.Element {
	row := inputRow(sampler.Name)
	widgets := row[1]
	var show func()
	set := func(channel project.Channel) {
		a.setChannel(sampler, channel)
		show()
	}
	useImage := func(file js.Value) { a.readImage(file, set) }
	show = func() {
		channel := a.channel(sampler)
		hadFocus := widgets.Matches(":focus-within")
		source := ui.Select(sampler.Name, a.sourceChoices(sampler), channel.Source, func(source string) { set(project.NewChannel(source)) })
		widgets.Replace(source).Add(a.samplingWidgets(sampler)...)
		if slices.Contains(sampler.Sources, project.SourceImage) {
			widgets.Add(ui.IconButton("image-plus", "Choose an image for "+sampler.Name, func() { ui.PickFile("image/*", useImage) }))
		}
		if hadFocus {
			source.Focus()
		}
	}
	show()
	if slices.Contains(sampler.Sources, project.SourceImage) {
		row[0].OnDrop(useImage)
		widgets.OnDrop(useImage)
	}
	return row
}

func (a *app) sourceChoices(sampler protocol.Sampler) []ui.Choice {
	var choices []ui.Choice
	for _, source := range sampler.Sources {
		title := project.Tab(source).Title()
		switch channel := a.channel(sampler); {
		case source == project.SourceImage && channel.Source != source:
			continue
		case source == project.SourceImage:
			title = cmp.Or(a.doc.Images[channel.Image].Name, "Image")
		case source == project.SourceCube:
			title = "Cube map"
		case source == project.SourceVolume:
			title = "3D noise"
		case source == string(project.Main):
			title = "Last frame"
		default:
			title = strings.ToUpper(title[:1]) + title[1:]
		}
		choices = append(choices, ui.Choice{Value: source, Title: title})
	}
	return choices
}

func (a *app) samplingWidgets(sampler protocol.Sampler) []ui.Element {
	change := func(apply func(*project.Channel)) {
		channel := a.channel(sampler)
		apply(&channel)
		a.setChannel(sampler, channel)
	}
	channel := a.channel(sampler)
	widgets := []ui.Element{
		ui.Select(sampler.Name+" filter", filters, cmp.Or(channel.Filter, "linear"), func(filter string) {
			change(func(c *project.Channel) { c.Filter = filter })
		}),
		ui.Select(sampler.Name+" wrap", wraps, cmp.Or(channel.Wrap, "clamp"), func(wrap string) {
			change(func(c *project.Channel) { c.Wrap = wrap })
		}),
	}
	// Only pictures have an up and a down, and those start flipped.
	if project.NewChannel(channel.Source).Flip {
		widgets = append(widgets, ui.Checkbox(sampler.Name+" flip", "Flip", channel.Flip, func(flip bool) {
			change(func(c *project.Channel) { c.Flip = flip })
		}))
	}
	return widgets
}

// readImage adds a picture to the document if the browser can decode it.
func (a *app) readImage(file js.Value, use func(project.Channel)) {
	doc := a.doc
	ui.Then(js.Global().Call("createImageBitmap", file), func(bitmap js.Value, err error) {
		if err != nil {
			ui.Alert(file.Get("name").String() + " is not a picture that this browser can read.")
			return
		}
		bitmap.Call("close")
		ui.ReadBytes(file, func(data []byte) {
			if doc == a.doc {
				channel := project.NewChannel(project.SourceImage)
				channel.Image = doc.AddImage(project.Image{Name: file.Get("name").String(), Data: data})
				use(channel)
			}
		})
	})
}
