package project

import (
	"slices"
	"strings"
)

// Convention is a host's agreement with its shaders: the entry point, and the inputs that it feeds.
type Convention string

// The conventions.
const (
	Plain      Convention = "plain"
	Shadertoy  Convention = "shadertoy"
	GLSLCanvas Convention = "glslcanvas"
	Sandbox    Convention = "sandbox"
	Transition Convention = "transition"
)

// Conventions lists them all.
var Conventions = []Convention{Plain, Shadertoy, GLSLCanvas, Sandbox, Transition}

// Title is the convention's name as people know it.
func (c Convention) Title() string {
	switch c {
	case Shadertoy:
		return "Shadertoy"
	case GLSLCanvas:
		return "glslCanvas"
	case Sandbox:
		return "GLSL Sandbox"
	case Transition:
		return "gl-transitions"
	}
	return "Plain"
}

// isGLSLFragment reports whether the Main tab is something that a host could wrap.
func (p *Program) isGLSLFragment() bool {
	return (p.Language == "" || p.Language == "glsl") && p.MainStage() == "frag"
}

// detect names the host that a text was written for. A text with its own main is never wrapped,
// so for such a text the answer changes only what the preview feeds it.
func detect(main, common *outline) Convention {
	declares := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return main.uniforms[name] || common.uniforms[name] })
	}
	switch {
	case main.lacksMain() && (main.has("mainImage") || common.has("mainImage")), declares("iTime", "iResolution"):
		return Shadertoy
	case !main.mayHaveMain && main.has("transition"):
		return Transition
	case main.has("v_texcoord"), declares("u_tex0", "u_tex1"), len(canvasBuffers(main)) > 0:
		return GLSLCanvas
	case declares("u_time", "u_resolution", "u_mouse"):
		if main.version.text == "" {
			return GLSLCanvas
		}
		return Plain
	case main.has("surfacePosition"), declares("time", "resolution", "mouse", "backbuffer"):
		return Sandbox
	}
	return Plain
}

// suggestsWrapper is a quick test that every text passes for which detect names a host with a wrapper.
func suggestsWrapper(text string) bool {
	return slices.ContainsFunc([]string{"mainImage", "transition", "iTime", "iResolution"}, func(name string) bool { return strings.Contains(text, name) })
}

// canvasBuffers returns the digits N for which a glslCanvas shader declares u_bufferN.
func canvasBuffers(o *outline) []string {
	var found []string
	for _, digit := range strings.Split("0123456789", "") {
		if o.uniforms["u_buffer"+digit] {
			found = append(found, digit)
		}
	}
	return found
}
