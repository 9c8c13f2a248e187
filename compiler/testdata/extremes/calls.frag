#version 300 es
// outcome: compiles
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
float f0(float v) { return v; }<%2000
float f#j(float v) { return sin(f#i(v)); }%>
void main() {
    float x = u;
    x = f2000(x);
    colour = vec4(x);
}
