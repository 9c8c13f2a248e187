#version 300 es
// outcome: compiles
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    x = u<%5000 + u * #j.5%>;
    colour = vec4(x);
}
