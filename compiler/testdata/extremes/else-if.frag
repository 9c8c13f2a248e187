#version 300 es
// outcome: compiles
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    <%1000 if (n == #i) x = sin(u + #i.0);
    else%> x = 0.0;
    colour = vec4(x);
}
