#version 300 es
precision highp float;

uniform vec2 u_resolution;
uniform sampler2D tiles;
out vec4 color;

void main() {
    vec2 p = gl_FragCoord.xy;
    p /= u_resolution;
    float depth = 1.0 / abs(0.8 - p.y);
    vec2 uv = vec2(p.x - 0.5, 1.0);
    uv *= depth;
    vec4 ground = texture(tiles, uv);
    color = vec4(0.5, 0.7, 0.9, 1.0);
    if (p.y < 0.8) color = ground;
}
