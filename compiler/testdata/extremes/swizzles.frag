#version 300 es
// outcome: either
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    x = vec2(u, n)<%100000.yx%>.x;
    colour = vec4(x);
}
