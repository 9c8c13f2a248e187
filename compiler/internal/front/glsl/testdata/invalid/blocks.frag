#version 450
uniform A { float a; };
uniform A { float b; };                             // ERROR already a block 'A'
float A;                                            // ERROR already declared
uniform B { float a; };                             // ERROR declares 'a', which is already declared
uniform C { sampler2D s; };                         // ERROR cannot hold sampler2D
uniform D { in float d; };                          // ERROR cannot be 'in'
uniform E { layout(std140) float e; };              // ERROR does not apply to a member
layout(std430) uniform F { float f; };              // ERROR std430 is for buffer blocks
uniform G { layout(offset = 4) float g; };          // ERROR std140 or std430
layout(std140) uniform H {
    layout(offset = 4) vec2 h0;                     // ERROR multiple of 8
    layout(offset = 32) vec4 h1;
    layout(offset = 16) float h2;                   // ERROR within or before
    layout(align = 12) float h3;                    // ERROR power of two
};
out I { vec4 i; };                                  // ERROR has no output blocks
flat in J { float j; };                             // ERROR a block cannot be 'flat'
in K { layout(location = 1) float k0; float k1; };  // ERROR each of its members
in L { int l; };                                    // WARNING taken to be
const M { float m; };                               // ERROR must be in, out, uniform or buffer
readonly buffer N { float n; } readable;
buffer O { writeonly float o; float rest[]; };
in int whole;                                       // ERROR must be flat
out mat2 matrix;                                    // ERROR cannot be mat2
layout(depth_less) out float gl_FragDepth;
layout(depth_any) out float gl_FragDepth;           // ERROR the same layout
void main() {
    readable.n = 1;                                 // ERROR readonly
    float x = o;                                    // ERROR writeonly
    x = rest;                                       // ERROR without a size
    readable == x;                                  // ERROR a block cannot be used whole
    B;                                              // ERROR the name of a block
    atomicAdd(whole, 1);                            // ERROR cannot assign to an input
    interpolateAtCentroid(x);                       // ERROR only on an input
    x = gl_FragCoord.x;
}
layout(origin_upper_left) in vec4 gl_FragCoord;     // ERROR after it was used
