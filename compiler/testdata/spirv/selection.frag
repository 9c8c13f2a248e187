#version 310 es
// env: opengl
precision highp float;
layout(std140) uniform Scene { vec4 tint[4]; mat3 turn; };
uniform float neverUsed;     // want: OpName %neverUsed "neverUsed"
uniform mediump float scale; // want: OpDecorate %scale RelaxedPrecision
in vec4 a, b;
flat in int n;
layout(location = 0) out vec4 shuffled;
layout(location = 1) out vec4 scaled;
layout(location = 2) out vec4 fused;
layout(location = 3) out float picked;
void main() {
    shuffled = vec4(a.zy, b.w, a.x);  // want: OpVectorShuffle %v4float %\w+ %\w+ 2 1 7 0
    scaled = a * tint[n].y;           // want: OpAccessChain %_ptr_Uniform_float %\w+ %int_0 %\w+ %int_1
                                      // want: OpVectorTimesScalar
    fused = a * b + tint[1];          // want: Fma
    float weights[3] = float[](0.25, 0.5, 0.75); // want: OpVariable %\w+ Function %\w+
    for (int i = 0; i < n; i++) {     // want: OpSLessThan.*\n *OpBranchConditional
        weights[i] *= scale;
    }
    picked = weights[n];
}
// never: OpCompositeExtract
// never: OpCompositeConstruct
// glsl: uniform mediump float scale;
