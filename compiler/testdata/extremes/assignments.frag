#version 300 es
// outcome: either
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    <%100000 x =%> u;
    colour = vec4(x);
}
