#version 300 es
// outcome: either
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
struct S0 { float v; };<%40
struct S#j { S#i a, b; };%>
void main() {
    float x = u;
    S40 s;
    colour = vec4(x);
}
