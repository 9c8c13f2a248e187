#version 300 es
precision highp float;

uniform vec2 u_resolution;
out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
    float bands = sqrt(16.0) + 2.0;
    float r = fract(uv.x * bands);
    float g = uv.y * 1.0;
    float b = fract(uv.y * 3.0 * 5.0);
    float haze = cos(uv.x) * 0.0;
    color = vec4(r, g, b + haze, 1.0);
}
