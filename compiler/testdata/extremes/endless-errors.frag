#version 300 es
// refusal: missing0
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    <%10000 x = missing#i;
   %>
    colour = vec4(x);
}
