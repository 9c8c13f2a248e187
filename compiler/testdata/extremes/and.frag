#version 300 es
// outcome: compiles
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    if (<%2000 sin(u) != #i.0 &&%> true) x = 0.0;
    colour = vec4(x);
}
