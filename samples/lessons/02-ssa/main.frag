#version 300 es
precision highp float;

uniform vec2 u_resolution;
out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy;
    uv /= u_resolution;
    float glow = uv.y;
    if (uv.x > 0.5) {
        glow = sin(glow * 40.0);
        glow = sqrt(exp(glow)) * 0.5;
    }
    color = vec4(glow, 0.3, 0.5, 1);
}
