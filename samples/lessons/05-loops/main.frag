#version 300 es
precision highp float;
precision highp int;

uniform vec2 u_resolution;
uniform float u_time;
out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy;
    uv /= u_resolution;
    float sum = 0.0;
    for (int i = 1; i <= 4; i++) {
        float sway = cos(u_time);
        float k = float(i) * 9.0;
        sum += sin(uv.x * k + sway);
    }
    float level = 0.5 + sum / 20.0;
    float sea = step(uv.y, level);
    color = vec4(0, sea * uv.y, 0.5, 1);
}
