#version 300 es
// refusal: instructions
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    <%140000
x+=u;%>
    colour = vec4(x);
}
