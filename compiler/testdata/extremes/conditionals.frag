#version 300 es
// outcome: compiles
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    x =<%1000 n == #i ? sin(u + #i.0) :%> 0.0;
    colour = vec4(x);
}
