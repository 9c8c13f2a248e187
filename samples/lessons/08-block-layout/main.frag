#version 300 es
precision highp float;

layout(std140) uniform Scene {
    float gain; // = 0.9 [0, 2]
    vec3 tint; // = 1, .5, .2 color
    vec2 u_resolution;
    float band[2]; // = 0.3 [0, 0.5]
};
out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy;
    uv /= u_resolution;
    float edge = band[0] + band[1] * uv.x;
    float lit = smoothstep(0.0, edge, uv.y);
    color = vec4(tint * gain * lit, 1.0);
}
