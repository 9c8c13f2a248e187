#version 450
// env: vulkan
layout(location = 0) in vec4 a;
layout(location = 1) in dvec2 d;
layout(location = 2) in uvec2 u;
layout(location = 0) precise out vec4 sum;
layout(location = 1) out Rest {
    flat uvec2 halves;
    layout(location = 5) noperspective float whole; // want: OpMemberDecorate %Rest 1 Location 5
} rest;
invariant gl_Position; // want: Invariant
void main() {
    sum = a * a.yzwx + a; // want: NoContraction
    gl_Position = a * a + a.wzyx;
    uint high, low;
    umulExtended(u.x, u.y, high, low);
    rest.halves = uvec2(high, low) + unpackDouble2x32(d.x); // want: OpCompositeExtract %uint %\w+ 1\n.*OpCompositeExtract %uint %\w+ 0
    float whole;
    rest.whole = modf(a.x, whole) - whole + float(gl_VertexIndex);
}
// want: OpMemberDecorate %Rest 0 Location 1
// want: OpCapability Float64
// never: Fma
// glsl: umulExtended(
// glsl: invariant
