#version 450
layout(triangles, invocations = 2) in;
layout(points, max_vertices = 3) out;
in Corner { vec3 normal; flat uint id; } corners[];
layout(stream = 1, xfb_buffer = 1, xfb_offset = 16, xfb_stride = 64) out vec3 normal;
invariant gl_Position;

void main() {
    int i = 0;
    do {
        switch (corners[i].id) {
        case 0u:
        case 4000000000u:
            normal = -corners[i].normal;
        default:
            EmitStreamVertex(1);
            if (i == 1) continue;
            EndStreamPrimitive(1);
            break;
        case 2u:
            return;
        }
        gl_Position = gl_in[i].gl_Position * 2.0;
    } while (++i < 3);
}
