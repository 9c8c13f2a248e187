#version 300 es
// refusal: larger than 8 MB
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
<%90000
// A line of a comment. A line of a comment. A line of a comment. A line of a comment. Line #i of many.%>
void main() {
    float x = u;
    colour = vec4(x);
}
