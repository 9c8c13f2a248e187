#version 120
attribute float weight;
centroid varying vec2 uv;
uniform vec3 tints[2] = vec3[](vec3(1), vec3(0.5f));
invariant gl_Position;
float later();
float start = later();

void main() {
    gl_Position = ftransform();
    gl_TexCoord[2] = gl_TextureMatrix[0] * gl_MultiTexCoord0;
    gl_FrontColor = gl_LightSource[1].diffuse * vec4(tints[1], 1) * start;
    uv = noise2(weight) + 1;
}

float later() { return weight; }
