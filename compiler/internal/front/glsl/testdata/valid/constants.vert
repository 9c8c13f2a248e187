#version 450
// An array of negative size fails the shader, so each line asserts a constant's value.
#define ASSERT(condition) { int unused[(condition) ? 1 : -1]; }

struct Light { vec2 at; int kinds[2]; };
const Light lights[] = {{{1, 2}, {3, 4}}, Light(vec2(5), int[](6, 7))};
const float grid[][] = float[][](float[](1, 2, 3), float[](4, 5, 6));
const mat2x3 m = mat2x3(1, 2, 3, vec3(4, 5, 6));

int[2] pair() { return int[](1, 2); }

void main() {
    const int two = pair().length();
    ASSERT(two == 2)
    ASSERT(7 / 2 == 3 && 7 % 4 == 3 && -7 >> 1 == -4 && 0xFFFFFFFFu >> 28 == 15u && 017 == 15)
    ASSERT(2147483647 + 1 == -2147483648 && uint(-1) == 4294967295u)
    ASSERT(0.0 == -0.0 && 0.5 == 0.5lf && (true ^^ true) == false)
    ASSERT(lights.length() == 2 && lights[1].kinds[1] == 7 && lights[0].at.yx == vec2(2, 1))
    ASSERT(lights[0] != lights[1] && lights[1] == Light(vec2(5, 5), int[2](6, 7)))
    ASSERT(grid.length() == 2 && grid[0].length() == 3 && grid[1][2] == 6)
    ASSERT(m * vec2(1, 10) == vec3(41, 52, 63) && vec3(1, 0, 1) * m == vec2(4, 10))
    ASSERT(mat3(m) == mat3(1, 2, 3, 4, 5, 6, 0, 0, 1) && mat2(3) == mat2(3, 0, 0, 3) && vec4(m) == vec4(1, 2, 3, 4))
    ASSERT(m + 1 == mat2x3(2, 3, 4, 5, 6, 7) && 2 * ivec2(1, 2) << 1 == ivec2(4, 8))
    ASSERT(ivec3(2.9, true, -1.5) == ivec3(2, 1, -1) && bvec2(0.5, 0) == bvec2(true, false))
    ASSERT(clamp(vec2(-1, 3), 0, 2) == vec2(0, 2) && mix(vec2(1), vec2(2), bvec2(true, false)) == vec2(2, 1))
    ASSERT((false ? 1 : false ? 2 : 3.5) == 3.5 && gl_MaxDrawBuffers >= 8)
}
