#version 300 es
precision highp float;

uniform vec2 u_resolution;
out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy;
    uv /= u_resolution;
    float wave = sin(uv.x * 20.0);
    color = vec4(wave * uv.y, uv, 1.0);
}
