#version 300 es
// refusal: tokens
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    <%250001
x+=u;%>
    colour = vec4(x);
}
