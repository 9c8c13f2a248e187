#version 450
// Layouts, majorness at depth, and declarations that nothing uses.
struct Bone { mat4x3 pose; float weight; };
layout(std140, row_major, binding = 2) uniform Skeleton {
    Bone byRows[2];
    layout(column_major) Bone byColumns;
    layout(offset = 256) vec3 centre;
    layout(align = 64) float unusedRadius;
} skeleton;
layout(location = 3) uniform float scale = 2.5;
uniform mat2 unusedMatrix;
layout(location = 0) in vec4 position;
layout(location = 1, component = 2) in ivec2 joints;
layout(location = 0) out Surface {
    noperspective centroid vec2 uv;
    flat int joint;
} surface;
layout(location = 2, xfb_buffer = 1, xfb_offset = 0, xfb_stride = 16) precise out vec3 world;
out gl_PerVertex {
    invariant vec4 gl_Position;
    float gl_ClipDistance[2];
};

void main() {
    world = skeleton.byRows[joints.x].pose * position * scale + skeleton.byColumns.pose * position;
    surface.uv = position.xy;
    surface.joint = joints.y;
    gl_ClipDistance[joints.y] = distance(position.xyz, skeleton.centre);
    gl_Position = position;
}
