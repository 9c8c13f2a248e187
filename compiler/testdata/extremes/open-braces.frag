#version 300 es
// refusal: nest
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    <%100000{%>
    colour = vec4(x);
}
