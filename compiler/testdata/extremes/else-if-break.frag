#version 300 es
// outcome: compiles
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    for (int i = 0; i < n; i++) {
        <%1000 if (x < #i.0) { x = sin(x); if (u > #i.0) break; }
        else%> continue;
        x++;
    }
    colour = vec4(x);
}
