//go:build js && wasm

package main

import (
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"syscall/js"

	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
	"github.com/selenite/selenite/wasm/playground/ui"
)

// uniformValue is the user's value, unless the uniform has changed its size since.
func (a *app) uniformValue(control protocol.Control) []float64 {
	if value := a.doc.Uniforms[control.Name]; len(value) == len(control.Default) {
		return value
	}
	return control.Default
}

func (a *app) uniformValues() map[string][]float64 {
	values := map[string][]float64{}
	for _, control := range a.lastGood.Controls {
		values[control.Name] = a.uniformValue(control)
	}
	return values
}

// setUniform sets the components from first on.
func (a *app) setUniform(control protocol.Control, first int, components ...float64) {
	value := slices.Clone(a.uniformValue(control))
	copy(value[first:], components)
	project.Put(&a.doc.Uniforms, control.Name, value)
	a.changeUniforms()
}

// changeUniforms redraws without compiling.
func (a *app) changeUniforms() {
	a.preview.update()
	a.on.changed.emit()
}

func (a *app) uniformWidgets(control protocol.Control) []ui.Element {
	var widgets []ui.Element
	value, first := a.uniformValue(control), 0
	if control.Color {
		widgets, first = append(widgets, a.colorPicker(control)), 3
	}
	for i := first; i < len(value); i++ {
		name := control.Name
		switch {
		case control.Matrix:
			name += " " + strconv.Itoa(i)
		case len(value) > 1:
			name += "." + "xyzw"[i:i+1]
		}
		set := func(component float64) { a.setUniform(control, i, component) }
		if control.Scalar == "bool" {
			widgets = append(widgets, toggle(name, value[i], set))
		} else {
			widgets = append(widgets, slider(name, control, value[i], set)...)
		}
	}
	return widgets
}

func toggle(name string, value float64, set func(float64)) ui.Element {
	return ui.Checkbox(name, "", value != 0, func(on bool) {
		if on {
			set(1)
		} else {
			set(0)
		}
	})
}

// slider is a slider and a box, which takes numbers outside the range too. A matrix gets only boxes.
func slider(name string, control protocol.Control, value float64, set func(float64)) []ui.Element {
	step, boxStep := 1.0, "1"
	if control.Scalar == "float" {
		step, boxStep = math.Pow(10, math.Floor(math.Log10(control.Max-control.Min))-3), "any"
	}
	bar := ui.Input("range", name).Prop("min", control.Min).Prop("max", control.Max).Prop("step", step)
	box := ui.Input("number", name+" value").Prop("step", boxStep)
	link := func(from, to ui.Element) {
		from.Prop("value", value).On("input", func(js.Value) {
			if number := from.Get("valueAsNumber").Float(); !math.IsNaN(number) {
				to.Prop("value", number)
				set(number)
			}
		})
	}
	link(bar, box)
	link(box, bar)
	if control.Matrix {
		return []ui.Element{box}
	}
	return []ui.Element{bar, box}
}

func (a *app) colorPicker(control protocol.Control) ui.Element {
	var rgb [3]byte
	for i := range rgb {
		rgb[i] = byte(math.Round(255 * min(max(a.uniformValue(control)[i], 0), 1)))
	}
	picker := ui.Input("color", control.Name).Prop("value", "#"+hex.EncodeToString(rgb[:]))
	return picker.On("input", func(js.Value) {
		if c, err := hex.DecodeString(picker.Get("value").String()[1:]); err == nil {
			a.setUniform(control, 0, float64(c[0])/255, float64(c[1])/255, float64(c[2])/255)
		}
	})
}
