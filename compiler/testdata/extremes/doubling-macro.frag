#version 300 es
// refusal: tokens
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
#define M0 u<%40
#define M#j M#i + M#i%>
void main() {
    float x = u;
    x = M40;
    colour = vec4(x);
}
