#version 300 es
// outcome: compiles
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
float f() {<%1000
    if (n == #i) return sin(u + #i.0);%>
    return 0.0;
}
void main() {
    float x = u;
    x = f();
    colour = vec4(x);
}
