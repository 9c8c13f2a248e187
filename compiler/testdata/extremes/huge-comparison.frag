#version 300 es
// refusal: instructions
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
uniform float a[1000000], b[1000000];
void main() {
    float x = u;
    if (a == b) x = 1.0;
    colour = vec4(x);
}
