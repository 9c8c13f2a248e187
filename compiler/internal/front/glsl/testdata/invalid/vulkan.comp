#version 450
uvec3 early = gl_WorkGroupSize;                     // ERROR before the local size is declared
layout(local_size_x = 0) in;                        // ERROR must be from 1 to 1024
in float given;                                     // ERROR has no inputs
uniform float loose;                                // ERROR must be inside a block
layout(packed) uniform A { float a; };              // ERROR has no packed layout
layout(push_constant) uniform B { float b; };
layout(push_constant) uniform C { float c; };       // ERROR only one push-constant block
layout(constant_id = 1) const int n = 1;
layout(constant_id = 1) const int again = 1;        // ERROR already used
layout(constant_id = 2) const vec2 pair = vec2(1);  // ERROR must be a scalar
layout(constant_id = 3) const float f = 1;
float sized[int(f)];                                // ERROR must be a constant expression
layout(binding = 0) uniform texture2D t;
layout(binding = 1) uniform sampler s;
layout(binding = 2, rgba8i) readonly uniform iimage2D image;
layout(binding = 3, rgba8i) uniform iimage2D bytes;
void take(sampler2D both) {}
void main() {
    int own;
    sampler3D(t, s);                                // ERROR from a texture3D and a sampler
    take(sampler2D(t, s));                          // ERROR argument of a built-in function
    imageStore(image, ivec2(0), ivec4(0));          // ERROR cannot write a readonly image
    imageAtomicAdd(bytes, ivec2(0), 1);             // ERROR format r32i
    atomicAdd(own, 1);                              // ERROR a buffer variable or a shared one
    switch (own) { case n: break; }                 // ERROR constant integer
}
