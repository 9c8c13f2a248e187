package project

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

type shadertoyExport struct {
	Info       struct{ Name string }
	Renderpass []shadertoyPass
	// Shader wraps the same object in replies from Shadertoy's API.
	Shader *shadertoyExport
}

type shadertoyPass struct {
	Name, Type, Code string
	Inputs           []shadertoyInput
	Outputs          []struct{ ID scalar }
}

// shadertoyInput takes both spellings that exports use: type and filepath, or ctype and src.
type shadertoyInput struct {
	ID            scalar
	Channel       int
	Type, Ctype   string
	Filepath, Src string
	Sampler       struct{ Filter, Wrap, Vflip, Srgb scalar }
}

// scalar is a JSON string, number or boolean, as text.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, (*string)(s))
	case '[', '{':
		return errors.New("a list or an object stands where a name or a number belongs")
	case 'n':
		return nil
	}
	*s = scalar(data)
	return nil
}

// maxNotes is more than an export from Shadertoy itself can need.
const maxNotes = 100

type shadertoyImport struct {
	doc *Document
	// taken holds the tabs that passes have become.
	taken []Tab
	// buffers maps the id of a pass's output to its tab.
	buffers map[scalar]Tab
	notes   []string
}

// ImportShadertoy reads a Shadertoy JSON export. The notes name each thing that was not carried over.
func ImportShadertoy(data []byte) (doc *Document, notes []string, err error) {
	export, notes, err := parseShadertoy(data)
	if err != nil {
		return nil, nil, err
	}
	s := shadertoyImport{doc: &Document{Title: export.Info.Name}, buffers: map[scalar]Tab{}, notes: notes}
	s.doc.Convention = Shadertoy
	tabs := make([]Tab, len(export.Renderpass))
	for i, pass := range export.Renderpass {
		tabs[i] = s.addPass(pass)
	}
	if !slices.Contains(s.taken, Main) {
		return nil, nil, errors.New("this Shadertoy export has no Image pass")
	}
	for i, pass := range export.Renderpass {
		for _, input := range pass.Inputs {
			if tab := tabs[i]; tab != "" && tab != Common {
				s.addInput(tab, input)
			}
		}
	}
	return s.doc, s.notes, nil
}

func parseShadertoy(data []byte) (export *shadertoyExport, notes []string, err error) {
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF")))
	if !bytes.HasPrefix(data, []byte("[")) {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	if countValues(data) > maxValues {
		return nil, nil, fmt.Errorf("this Shadertoy export cannot be opened: %w", errTooManyValues)
	}
	var exports []shadertoyExport
	if err := json.Unmarshal(data, &exports); err != nil {
		return nil, nil, fmt.Errorf("this is not a Shadertoy export: %w", err)
	}
	if len(exports) > 0 {
		export = cmp.Or(exports[0].Shader, &exports[0])
	}
	if export == nil || len(export.Renderpass) == 0 {
		return nil, nil, errors.New(`this is not a Shadertoy export: it has no "renderpass"`)
	}
	if len(exports) > 1 {
		notes = append(notes, fmt.Sprintf("The file holds %d shaders; only the first was opened.", len(exports)))
	}
	return export, notes, nil
}

func (s *shadertoyImport) note(format string, args ...any) {
	switch {
	case len(s.notes) < maxNotes:
		s.notes = append(s.notes, fmt.Sprintf(format, args...))
	case len(s.notes) == maxNotes:
		s.notes = append(s.notes, "More was left out than is listed here.")
	}
}

// addPass returns the tab that the pass became, or nothing.
func (s *shadertoyImport) addPass(pass shadertoyPass) Tab {
	var tab Tab
	switch pass.Type {
	case "image":
		tab = Main
	case "common":
		tab = Common
	case "buffer":
		tab = s.bufferTab(pass.Name)
	}
	if tab == "" || slices.Contains(s.taken, tab) {
		s.note("The %s pass %q was left out: only one Common, one Image and four buffers can run here.", pass.Type, pass.Name)
		return ""
	}
	s.taken = append(s.taken, tab)
	s.doc.SetText(tab, pass.Code)
	for _, output := range pass.Outputs {
		if tab != Common {
			s.buffers[output.ID] = tab
		}
	}
	return tab
}

// bufferTab returns the buffer whose letter ends the name, or else the first that is free.
func (s *shadertoyImport) bufferTab(name string) Tab {
	free := slices.DeleteFunc(slices.Clone(Buffers), s.doc.Has)
	for _, tab := range free {
		if strings.HasSuffix(name, " "+string(tab[len(tab)-1:])) {
			return tab
		}
	}
	return append(free, "")[0]
}

func (s *shadertoyImport) addInput(tab Tab, input shadertoyInput) {
	if input.Channel < 0 || input.Channel >= len(ShadertoyChannels) {
		s.note("%s: channel %d does not exist and was left out.", tab.Title(), input.Channel)
		return
	}
	name := ShadertoyChannels[input.Channel]
	where := tab.Title() + ", " + name
	channel := Channel{Source: SourceNone, Filter: string(input.Sampler.Filter), Wrap: string(input.Sampler.Wrap), Flip: input.Sampler.Vflip == "true"}
	file := cmp.Or(input.Filepath, input.Src)
	switch kind := cmp.Or(input.Type, input.Ctype); kind {
	case "buffer":
		if channel.Source = string(s.buffers[input.ID]); channel.Source == "" {
			channel.Source = SourceNone
			s.note("%s reads a buffer that the export does not hold; it reads black.", where)
		}
	case "keyboard":
		channel.Source = SourceKeyboard
	case "texture":
		channel.Source = SourceNoise
		s.note("%s: the remote texture %s was replaced by noise. Drop your own copy on the channel.", where, file)
	case "cubemap":
		channel.Source = SourceCube
		s.note("%s: the remote cube map %s was replaced by a generated one.", where, file)
	case "volume":
		channel.Source = SourceVolume
		s.note("%s: the remote volume %s was replaced by noise.", where, file)
	default:
		s.note("%s: %s input cannot be carried over; it reads black.", where, kind)
	}
	if input.Sampler.Srgb == "true" {
		s.note("%s: sRGB decoding was not carried over.", where)
	}
	s.doc.SetChannel(tab, name, channel)
}
