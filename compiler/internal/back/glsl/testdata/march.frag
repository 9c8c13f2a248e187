#version 300 es
// The loops and conditionals of a ray marcher.
precision highp float;
uniform float u_time;
uniform vec2 u_resolution;
uniform int steps;
out vec4 fragColor;

float scene(vec3 p) { return length(p) - 1.0; }

vec3 palette(int kind, float d) {
    if (kind == 0) return vec3(sin(d), cos(d), exp(d));
    else if (kind == 1) return sqrt(vec3(d, u_time, 0.5));
    return vec3(log(d));
}

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution * 2.0 - 1.0;
    vec3 origin = vec3(0.0, sin(u_time), -3.0), dir = normalize(vec3(uv, 1.5));
    float t = 0.0;
    for (int i = 0; i < steps; i++) {
        vec3 p = origin + dir * t;
        float d = scene(p);
        if (d < 0.001) break;
        t += d;
    }
    int halvings = 0;
    float size = t;
    while (size > 1.0 && halvings < steps) {
        size *= 0.5;
        halvings++;
    }
    do {
        size = size * 1.5 + 0.01;
    } while (size < 0.75);
    vec3 colour = palette(halvings, size);
    switch (steps & 3) {
    case 0:
        colour.xz *= 0.5;
    case 1:
        colour.y += sin(t);
        break;
    case 2:
        discard;
    }
    fragColor = vec4(t < 10.0 ? colour : vec3(0.0), 1.0);
}
