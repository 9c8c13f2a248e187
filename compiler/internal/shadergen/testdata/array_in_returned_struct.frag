#version 300 es
// ES 1.00 cannot return a struct that holds an array, and copying one part by part must not repeat the call.
precision highp float;
uniform vec4 weights;
out vec4 color;

struct Parts {
    float first;
    vec3 rest[2];
};

float calls = 0.0;

Parts take(vec4 p) {
    calls += 1.0;
    for (int i = 0; i < 20; i++) p = fract(p.yzwx * calls + sin(p) * cos(p.wzyx)) - min(p, weights) * max(p.x, 0.5);
    return Parts(p.w, vec3[2](p.zzy, p.xyz));
}

void main() {
    Parts a = take(weights), b = take(weights.wzyx), c = take(vec4(a.first));
    color = vec4(a.rest[1] + b.rest[0] + c.rest[1], calls + b.first + c.first);
}
