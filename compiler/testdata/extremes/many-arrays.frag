#version 300 es
// refusal: variables are too large
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    <%1000 float a#i[1000000 - #i]; a#i[n] = x; x += a#i[n + 1];
   %>
    colour = vec4(x);
}
