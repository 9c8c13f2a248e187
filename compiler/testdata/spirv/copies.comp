#version 450
// env: vulkan
// A call copies an array whole, which in a block has another type. Only a loop can do that for any length.
layout(local_size_x = 1) in;
layout(constant_id = 0) const int count = 3;
layout(constant_id = 1) const uint pairs = 2u;
struct Turn { bool on; mat2 by; };
layout(std140, binding = 0) uniform Given { float weights[count]; Turn turns[pairs]; };
layout(std430, binding = 1) buffer Kept { float total; float doubled[count]; Turn reversed[pairs]; };

float sum(float values[count]) {
    values[int(total)] = 0.0;
    return values[1] + values[2];
}
void twice(inout float values[count]) {
    for (int i = 0; i < count; i++) values[i] *= 2.0;
}
void reverse(Turn from[pairs], out Turn to[pairs]) {
    for (uint i = 0u; i < pairs; i++) to[i] = from[pairs - 1u - i];
}
void main() {
    total = sum(weights);    // want: OpSLessThan %bool %\w+ %count
    twice(doubled);
    reverse(turns, reversed); // want: OpULessThan %bool %\w+ %pairs
}
