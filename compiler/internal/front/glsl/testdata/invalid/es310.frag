#version 310 es
precision highp float;
precision highp image2D;
uniform sampler3D volume;                           // ERROR no default precision
layout(rgba8) uniform image2D both;                 // ERROR readonly or writeonly
layout(rg8) writeonly uniform image2D narrow;       // ERROR 'rg8' is not available
in Block { float x; };                              // ERROR #extension GL_EXT_shader_io_blocks
struct S { float x[2]; };
in S nested;                                        // ERROR inside one another
uniform U { float grows[]; };                       // ERROR only the last member of a buffer
uniform V { float v; } vs[2][2];                    // ERROR one dimension
buffer B { float b; } bs[2];
uniform sampler2D many[2];
layout(location = 0) out vec4 colours[2];
out vec4 another;                                   // ERROR needs a location
uniform int i;
int copy = i;                                       // ERROR must be a constant expression
float step(int x) { return 0.0; }                   // ERROR give yours another name
void main() {
    many[i];                                        // ERROR needs GLSL ES 3.20
    bs[i].b;                                        // ERROR array of buffer blocks
    colours[i];                                     // ERROR array of fragment outputs
}
