#version 450
// env: opengl
uniform sampler2D heights;
uniform sampler2DRect rect;
uniform samplerCubeShadow cube;
in vec4 p;
void main() {
    gl_Position = texture(heights, p.xy); // want: OpImageSampleExplicitLod %v4float .* Lod %float_0$
    gl_Position.x += texture(cube, p);    // want: OpImageSampleDrefExplicitLod .* Lod %float_0$
    gl_PointSize = float(gl_VertexID + textureSize(rect).x); // want: BuiltIn VertexId
}
// never: ImplicitLod
// glsl: texture(cube,
