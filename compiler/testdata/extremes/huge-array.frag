#version 300 es
// refusal: 1048576
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    float a[2000000000];
    x = a[n];
    colour = vec4(x);
}
