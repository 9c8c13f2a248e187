#version 300 es
precision highp float;

uniform vec2 u_resolution;
out vec4 color;

float wave(float x, bool sharp) {
    if (sharp) return fract(x);
    return sin(x);
}

void main() {
    vec2 uv = gl_FragCoord.xy;
    uv *= 9.0 / u_resolution;
    float saw = wave(uv.x, true);
    float swell = wave(uv.y, false);
    color = vec4(saw, swell, 0.7, 1);
}
