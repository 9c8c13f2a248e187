#version 450
in gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[]; } gl_in[];
in vec3 early[];
layout(triangles, invocations = 2) in;
in Late { vec2 uv; } late[];
in float twice[];
in float twice[3];
layout(triangle_strip, max_vertices = 3) out;
out gl_PerVertex { invariant vec4 gl_Position; };

void main() {
    float sizes[early.length() + late.length()];
    for (int i = 0; i < gl_in.length(); i++) {
        gl_Position = gl_in[i].gl_Position + vec4(early[i], late[i].uv.x) * gl_in[i].gl_ClipDistance[1];
        EmitVertex();
    }
}
