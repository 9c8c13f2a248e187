#version 310 es
// An operation with two results may have an operand that has no precision of its own.
precision highp float;
uniform mat4 extra;
layout(location = 0) out vec4 color;
void main() {
    vec4 whole;
    vec4 part = modf(vec4(greaterThan(vec4(0.0), extra[3])) * 1.5, whole);
    color = whole + 2.0 * part;
}
