package service

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/selenite/selenite/compiler/internal/back/reflection"
	"github.com/selenite/selenite/internal/project"
)

// The shaders here stand in for the stage that a program lacks. They are the preview's, and are
// not shown in any pane.

const surfaceUniform = "seleniteSurface"

// coveringVertexShader draws one triangle over the whole picture, and writes each input that the
// fragment shader reads: 0 to 1 across the picture, unless its name asks for something else.
func coveringVertexShader(inputs []reflection.Variable) string {
	var declarations, assignments strings.Builder
	for _, input := range inputs {
		if input.Builtin || input.Scalar == "" {
			continue
		}
		declarations.WriteString(varying("out", input))
		if input.Columns > 1 || len(input.Array) > 0 {
			continue
		}
		value := "vec4(seleniteUV, 0.0, 1.0)"
		if input.Name == "surfacePosition" {
			value = "(seleniteUV - 0.5) * " + surfaceUniform + ", 0.0, 1.0"
		} else if project.Attribute(input.Name) == "normal" {
			value = "0.0, 0.0, 1.0, 0.0"
		}
		assignments.WriteString("    " + glName(input.Member) + " = " + input.Type + "(vec4(" + value + "));\n")
	}
	return "#version 300 es\nuniform vec2 " + surfaceUniform + ";\n" + declarations.String() + `void main() {
    vec2 seleniteUV = vec2((gl_VertexID << 1) & 2, gl_VertexID & 2);
    gl_Position = vec4(seleniteUV * 2.0 - 1.0, 0.0, 1.0);
` + assignments.String() + "}\n"
}

// displayFragmentShader colours a lone vertex shader's mesh by the first vector that it writes.
func displayFragmentShader(outputs []reflection.Variable) string {
	declaration, color := "", "vec3(0.8)"
	for _, output := range outputs {
		if output.Builtin || output.Scalar != "float" || output.Columns > 1 || output.Rows < 2 || len(output.Array) > 0 {
			continue
		}
		declaration, color = varying("in", output), "vec3("+glName(output.Member)+strings.Repeat(", 0.5", max(3-output.Rows, 0))+")"
		if project.Attribute(output.Name) == "normal" {
			color = "0.5 + 0.5 * " + color
		}
		break
	}
	return "#version 300 es\nprecision highp float;\n" + declaration + "out vec4 seleniteColor;\nvoid main() { seleniteColor = vec4(" + color + ", 1.0); }\n"
}

// varying declares the other side of a variable, whose interpolation must match.
func varying(storage string, v reflection.Variable) string {
	text := storage + " " + v.Type + " " + glName(v.Member)
	for _, length := range v.Array {
		text += "[" + strconv.Itoa(length) + "]"
	}
	if slices.Contains(v.Qualifiers, "flat") || v.Scalar != "float" {
		text = "flat " + text
	}
	return text + ";\n"
}

// attributes says what each input of a vertex shader holds: by its name, or else by the usual order.
// The meshes are all floats, so integer inputs are left at zero.
func attributes(inputs []reflection.Variable) map[string]string {
	usual := []string{"position", "normal", "uv", "color"}
	found := map[string]string{}
	for _, input := range inputs {
		if !input.Builtin && input.Scalar == "float" && input.Columns <= 1 {
			found[glName(input.Member)] = cmp.Or(project.Attribute(input.Name), usual[min(len(found), len(usual)-1)])
		}
	}
	return found
}

func glName(m reflection.Member) string { return cmp.Or(m.OutputName, m.Name) }
