#version 300 es
// outcome: compiles
precision highp float;
uniform float u;
uniform int n;
out vec4 colour;
void main() {
    float x = u;
    <%10000 x=fract(x*u+#i.5);%>
    colour = vec4(x);
}
