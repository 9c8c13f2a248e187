#version 120
// The fixed-function pipeline's built-ins.
attribute float phase;
varying vec3 lit;

void main() {
    gl_Position = ftransform();
    gl_TexCoord[1] = gl_TextureMatrix[1] * gl_MultiTexCoord0;
    lit = gl_LightSource[0].diffuse.rgb * max(dot(gl_NormalMatrix * gl_Normal, vec3(0.0, phase, 1.0)), 0.0);
    gl_FrontColor = gl_Color;
}
