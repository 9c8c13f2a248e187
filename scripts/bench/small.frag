#version 300 es
precision highp float;
uniform vec2 u_resolution;
uniform float u_time;
layout(location = 0) out vec4 fragColor;

vec3 palette(float t) {
    return 0.5 + 0.5 * cos(6.28318 * (t + vec3(0.0, 0.15, 0.35)));
}

mat2 turn(float angle) {
    float c = cos(angle), s = sin(angle);
    return mat2(c, -s, s, c);
}

void main() {
    vec2 p = (2.0 * gl_FragCoord.xy - u_resolution) / u_resolution.y;
    float radius = length(p);
    vec3 colour = vec3(0.0);
    for (int i = 0; i < 5; i++) {
        p = abs(turn(0.1 * u_time) * p) * 1.3 - 0.6;
        float ring = abs(sin(8.0 * length(p) - u_time));
        if (ring > 0.9) {
            continue;
        }
        colour += palette(radius + 0.2 * float(i)) * 0.04 / (ring + 0.08);
    }
    colour *= smoothstep(1.8, 0.4, radius);
    fragColor = vec4(sqrt(colour), 1.0);
}
