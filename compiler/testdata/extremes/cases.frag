#version 300 es
// outcome: compiles
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    switch (n) {<%1000
    case #i: x = sin(x);%>
    }
    colour = vec4(x);
}
