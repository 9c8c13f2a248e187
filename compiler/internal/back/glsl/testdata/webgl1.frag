// Loops, indices and arrays in the only forms that WebGL 1 takes.
#extension GL_OES_standard_derivatives : enable
#extension GL_EXT_shader_texture_lod : enable
precision mediump float;
uniform sampler2D texture;
uniform sampler2D layers[3];
uniform vec4 weights[24];
varying vec2 uv;

int firstAbove(float limit) {
    for (int i = 0; i < 12; i++) {
        if (weights[2 * i + 1].x > limit) return i;
        if (weights[2 * i + 1].y < 0.0) continue;
        limit -= weights[2 * i].z;
    }
    return -1;
}

void main() {
    float history[12];
    vec4 sum = texture2DLodEXT(texture, uv, 2.0);
    for (int i = 0; i < 12; i++) history[i] = sin(sum.x * float(i));
    for (int layer = 0; layer < 3; layer++) {
        vec4 flat_ = texture2D(layers[layer], uv + sum.xy);
        sum += flat_ * history[layer + 1] + cos(flat_) * fwidth(uv.x);
    }
    gl_FragColor = sum * float(firstAbove(uv.y));
}
