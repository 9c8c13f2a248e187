#version 450
out float early[3];
out float open[]; int soon[open.length()];          // ERROR needs a size before its length
layout(vertices = 4) out;                           // ERROR 'early' has 3 elements, but there are 4 vertices
layout(vertices = 5) out;                           // ERROR already set differently
in float single;                                    // ERROR must be an array
out float each[];
in gl_PerVertex { vec4 gl_Position; } mine[];       // ERROR must be 'gl_in[]'
out gl_PerVertex {
    vec3 gl_Position;                               // ERROR must have the type vec4
} gl_out[];
out gl_PerVertex { float gl_PointSize; } gl_out[];  // ERROR only once
void wait() { barrier(); }                          // ERROR only be called in main
void main() {
    each[0] = 1;                                    // ERROR the index must be gl_InvocationID
    each[gl_InvocationID] = each[3];
    each[4];                                        // ERROR outside float[4]
    if (true) barrier();                            // ERROR in a branch
    gl_out[0].gl_PointSize;                         // ERROR has no member
}
