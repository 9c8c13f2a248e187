#version 300 es
// refusal: tokens
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
#define TWICE(a) a + a
void main() {
    float x = u;
    x =<%40 TWICE(%>u<%40)%>;
    colour = vec4(x);
}
