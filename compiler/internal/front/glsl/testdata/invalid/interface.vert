#version 450
in bool flag;                                       // ERROR cannot be bool
struct S { float x; };
in S s;                                             // ERROR cannot be a struct
flat in int id;                                     // ERROR a vertex input cannot be 'flat'
inout float both;                                   // ERROR both in and out
attribute float old;                                // ERROR is gone from GLSL 4.50
patch out float p;                                  // ERROR can be 'patch'
flat smooth out float f;                            // ERROR cannot go with 'flat'
out out float twice;                                // ERROR written twice
invariant uniform float u;                          // ERROR cannot be 'invariant'
smooth float own;                                   // WARNING means nothing
shared float tile;                                  // ERROR only a compute shader
buffer float loose;                                 // ERROR must be a member of a block
layout(location = 0) out mat2 m;
layout(location = 1) out float overlap;             // ERROR already used by 'm'
layout(location = 2) out vec2 low;
layout(location = 2, component = 2) out int kind;   // ERROR already used by 'low'
layout(location = 3, component = 2) out vec3 wide;  // ERROR cannot start at component 2
layout(location = 8) out dvec3 long_;
layout(location = 9, component = 2) out double fits;
layout(component = 1) out float adrift;             // ERROR needs a location
layout(locaton = 4) out float typo;                 // ERROR did you mean 'location'?
layout(location) out float bare;                    // ERROR needs a value
layout(location = -1) out float negative;           // ERROR must be from 0
layout(location = 5) float global;                  // ERROR does not apply
layout(triangles) in;                               // ERROR does not apply to a vertex shader
layout(std140 = 1) uniform;                         // ERROR takes no value
layout(set = 1) uniform sampler2D t;                // ERROR only for Vulkan
layout(binding = 1) uniform float number;           // ERROR has a binding
layout(rgba8) uniform sampler2D formatted;          // ERROR only an image has a format
uniform image2D unformatted;                        // ERROR needs a format
layout(r32i) uniform image2D unsuited;              // ERROR does not suit image2D
uniform atomic_uint unbound;                        // ERROR needs a binding
layout(binding = 0, offset = 2) uniform atomic_uint odd; // ERROR multiple of 4
layout(binding = 0, offset = 8) uniform atomic_uint a, b; // ERROR already at offset 8
layout(xfb_offset = 2) out float x0;                // ERROR multiple of 4
layout(xfb_offset = 8) out vec2 x1;
layout(xfb_offset = 12) out float x2;               // ERROR already captured
layout(xfb_stride = 12) out;                        // ERROR do not fit its xfb_stride
out vec4 gl_Position;                               // ERROR 'gl_' are reserved
out float gl_ClipDistance[9];                       // ERROR at most 8
void main() { low = vec2(1); }
invariant low;                                      // ERROR after it was used
