#version 300 es
// outcome: compiles
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
const float table[10000] = float[](<%9999 #i.5,%> 0.0);
void main() {
    float x = u;
    x = table[n];
    colour = vec4(x);
}
