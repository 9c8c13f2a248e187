#version 150
layout(points) in;
layout(points) out;
layout(lines) out;                                  // ERROR does not apply to 'out' alone
layout(invocations = 2) in;                         // ERROR needs GLSL 4.00
out gl_PerVertex { vec4 gl_Position; };
void main() {                                       // ERROR max_vertices
    gl_PointSize = 1;                               // ERROR not among the members
}
