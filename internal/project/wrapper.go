package project

import "strings"

// wrapper is the text that a host puts around a shader.
type wrapper struct {
	own, common *outline
	// version is the #version line to use when the shader has none.
	version string
	before  []string
	after   string
	// entry is the function of the user's that the wrapper calls.
	entry      string
	channels   []string
	undeclared []HostUniform
}

// The names of a wrapper's own variables, unless the user has taken them.
const (
	pixelColorName = "pixelColor"
	outColorName   = "outColor"
)

var shadertoyUniforms = []HostUniform{
	{"iResolution", "vec3 iResolution"},
	{"iTime", "float iTime"},
	{"iTimeDelta", "float iTimeDelta"},
	{"iFrameRate", "float iFrameRate"},
	{"iSampleRate", "float iSampleRate"},
	{"iFrame", "int iFrame"},
	{"iDate", "vec4 iDate"},
	{"iMouse", "vec4 iMouse"},
	{"iChannelResolution", "vec3 iChannelResolution[4]"},
	{"iChannelTime", "float iChannelTime[4]"},
}

// ShadertoyChannels are the names of Shadertoy's samplers.
var ShadertoyChannels = []string{"iChannel0", "iChannel1", "iChannel2", "iChannel3"}

func (w *wrapper) shadertoy(channels map[string]Channel, keepsAlpha bool) {
	w.version, w.entry = "#version 300 es", "mainImage"
	w.before = append(w.before, "precision highp int;\n#define HW_PERFORMANCE 1\n")
	for _, uniform := range shadertoyUniforms {
		w.declare(uniform.Name, uniform.Declaration)
	}
	for _, name := range ShadertoyChannels {
		sampler := "highp sampler2D "
		switch channels[name].Source {
		case SourceCube:
			sampler = "highp samplerCube "
		case SourceVolume:
			sampler = "highp sampler3D "
		}
		if w.declare(name, sampler+name) {
			w.channels = append(w.channels, name)
		}
	}
	color := w.unusedName(pixelColorName)
	result := color
	if !keepsAlpha {
		result = "vec4(" + color + ".rgb, 1.0)"
	}
	w.main("vec4 "+color+" = vec4(0.0, 0.0, 0.0, 1.0);\n    mainImage("+color+", gl_FragCoord.xy);\n    ", result)
}

func (w *wrapper) transition() {
	w.version, w.entry = "#version 100", "transition"
	input, sample := "varying", "texture2D"
	if w.isModern() {
		input, sample = "in", "texture"
	}
	w.before = append(w.before, input+" vec2 _uv;\nuniform sampler2D from, to;\n",
		"vec4 getFromColor(vec2 uv) { return "+sample+"(from, uv); }\n",
		"vec4 getToColor(vec2 uv) { return "+sample+"(to, uv); }\n")
	w.declare("progress", "float progress")
	w.declare("ratio", "float ratio")
	w.main("", "transition(_uv)")
}

// declare adds a uniform that the shader uses without declaring it. Leaving the others out keeps
// the listings about the user's own code.
func (w *wrapper) declare(name, declaration string) bool {
	used := w.own.has(name) || w.common.has(name) || w.own.pastes || w.common.pastes
	if !used || w.own.uniforms[name] || w.common.uniforms[name] {
		w.undeclared = append(w.undeclared, HostUniform{name, declaration})
		return false
	}
	w.before = append(w.before, "uniform "+declaration+";\n")
	return true
}

func (w *wrapper) main(statements, result string) {
	output := "gl_FragColor"
	if w.isModern() {
		output = w.unusedName(outColorName)
		w.after = "out vec4 " + output + ";\n"
	}
	w.after += "void main() {\n    " + statements + output + " = " + result + ";\n}\n"
}

// unusedName returns a name that none of the user's variables or macros can capture.
func (w *wrapper) unusedName(name string) string {
	for w.own.has(name) || w.common.has(name) {
		name += "0"
	}
	return name
}

// versionWords returns the number and profile of the #version in force.
func (w *wrapper) versionWords() (number, profile string) {
	line := w.own.version.text
	if line == "" {
		line = w.version
	}
	_, rest, _ := strings.Cut(line, "version")
	words := append(strings.Fields(rest), "100", "")
	return words[0], words[1]
}

// isModern reports whether the version has in, out and texture.
func (w *wrapper) isModern() bool {
	number, _ := w.versionWords()
	return number >= "130"
}

// hoistDirectives moves #version and #extension, which must come first, from the text to a header.
// Spaces take their place, so that every offset in the text stays the user's.
func (w *wrapper) hoistDirectives(text string) (rest, header string) {
	var lines []string
	directives := w.own.extensions
	if w.own.version.text != "" {
		directives = append([]token{w.own.version}, directives...)
	} else if w.version != "" {
		lines = append(lines, w.version+"\n")
	}
	blanked := []byte(text)
	for _, directive := range directives {
		lines = append(lines, directive.text+"\n")
		copy(blanked[directive.offset:], strings.Repeat(" ", len(directive.text)))
	}
	if number, profile := w.versionWords(); number == "100" || profile == "es" {
		lines = append(lines, "precision highp float;\n")
	}
	return string(blanked), strings.Join(lines, "")
}
