#version 300 es
// outcome: either
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    for (int i = 0; i < 2000000000; i++) x += 1.0;
    colour = vec4(x);
}
