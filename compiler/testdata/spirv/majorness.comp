#version 450
// env: vulkan
layout(local_size_x = 1) in;
struct Pose { mat2x3 turn[2]; float weight; };
layout(set = 1, binding = 3, std140) uniform Poses {
    layout(row_major) Pose byRow;
    Pose byColumn;
    layout(offset = 256) float late;   // want: OpMemberDecorate %Poses 2 Offset 256
    bool shown;                        // want: %Poses = OpTypeStruct %Pose %Pose_0 %float %uint$
};
layout(std430, row_major) buffer Results { Pose copies[]; };
// want: OpMemberDecorate %Pose 0 RowMajor\n.* MatrixStride 16\n.* 1 Offset 96
// want: OpMemberDecorate %Pose_0 0 ColMajor\n.* MatrixStride 16\n.* 1 Offset 64
// want: OpMemberDecorate %Pose_1 0 RowMajor\n.* MatrixStride 8\n.* 1 Offset 48
// want: DescriptorSet 1\n.* Binding 3
void main() {
    copies[0] = byRow;                 // want: OpCompositeConstruct %Pose_1
    copies[2].turn = byRow.turn;       // never: OpLoad %_arr_mat
    if (shown) {                       // want: OpINotEqual %bool %\w+ %uint_0
        copies[1] = byColumn;
        copies[1].turn[1][0].z = late;
    }
}
// glsl: layout(row_major) Pose byRow;
// glsl: layout(offset = 256) float late;
