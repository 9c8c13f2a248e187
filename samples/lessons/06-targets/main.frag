#version 300 es
precision highp float;

uniform vec2 u_resolution;
uniform vec3 tint; // = 1,.6,.3 color
out vec4 color;

void main() {
    vec2 p = gl_FragCoord.xy;
    p /= u_resolution;
    float light = dot(p, p);
    vec3 lit = tint * light;
    color = vec4(lit, 1.0);
}
