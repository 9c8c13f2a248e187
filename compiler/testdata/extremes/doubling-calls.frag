#version 300 es
// outcome: either
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
float f0(float v) { return sin(v); }<%40
float f#j(float v) { return f#i(f#i(v)); }%>
void main() {
    float x = u;
    x = f40(x);
    colour = vec4(x);
}
