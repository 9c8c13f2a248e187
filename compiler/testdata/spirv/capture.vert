#version 450
// Transform feedback takes a built-in, into a buffer whose stride is implied.
layout(location = 0) in vec4 position;
layout(xfb_buffer = 1) out gl_PerVertex {
    layout(xfb_offset = 16) vec4 gl_Position;
    float gl_PointSize;
};
// want: XfbStride 32
// glsl: layout(xfb_buffer = 1, xfb_stride = 32) out gl_PerVertex {
// glsl: layout(xfb_offset = 16) vec4 gl_Position;

void main() {
    gl_Position = position;
    gl_PointSize = 2.0;
}
