#version 300 es
// A lane of the vector is extracted from a struct, which the reader of IR must not take for a vector.
precision highp float;
uniform vec4 weights;
out vec4 color;

struct Pair {
    float low, high;
};

Pair ordered(float a, float b) { return Pair(min(a, b), max(a, b)); }

void main() {
    color = vec4(weights.xyz * 2.0, ordered(weights.x, weights.y).high);
}
