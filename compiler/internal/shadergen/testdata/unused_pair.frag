#version 300 es
// Neither result of modf is used, which the printer meets when dead code is left in.
precision highp float;
uniform ivec3 counts;
uniform vec4 extra;

bool split() {
    vec4 whole;
    float fraction = modf(extra.y, whole[2]);
    mod(whole.w, -5.5);
    return fraction != fraction;
}

void main() {
    switch (counts.y) {
    case -2:
        split();
    }
}
