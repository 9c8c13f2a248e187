package project

// Template returns the text that a new tab starts with.
func Template(tab Tab, convention Convention) string {
	switch {
	case tab == Common:
		return "// This text goes before Main and every buffer.\n"
	case tab == Vertex:
		return vertexTemplate
	case convention == Shadertoy:
		return shadertoyTemplate
	}
	return plainTemplate
}

const shadertoyTemplate = `void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    fragColor = vec4(uv, 0.5 + 0.5 * sin(iTime), 1.0);
}
`

const plainTemplate = `#version 300 es
precision highp float;

uniform float u_time;
uniform vec2 u_resolution;
out vec4 fragColor;

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
    fragColor = vec4(uv, 0.5 + 0.5 * sin(u_time), 1.0);
}
`

const vertexTemplate = `#version 300 es

uniform mat4 u_model, u_view, u_projection;

in vec3 a_position;
in vec3 a_normal;
in vec2 a_texcoord;

out vec3 v_normal;
out vec2 v_texcoord;

void main() {
    v_normal = mat3(u_model) * a_normal;
    v_texcoord = a_texcoord;
    gl_Position = u_projection * u_view * u_model * vec4(a_position, 1.0);
}
`
