#version 300 es
// outcome: either
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    x =<%100000 -%> u;
    colour = vec4(x);
}
