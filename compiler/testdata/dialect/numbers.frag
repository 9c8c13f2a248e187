#version 460
#extension GL_ARB_gpu_shader_int64 : require
// Arithmetic of every kind, on variables and on constants alone.
uniform vec4 v;
uniform vec3 w;
uniform ivec2 i;
uniform uvec2 u;
uniform double d;
uniform mat3 m;
uniform float gain = 0.0;
sample in vec2 uv;
layout(location = 0, index = 1) out vec4 colour;

struct Local { uint count; vec2 corners[2]; mat2 turn; };
const uint primes[3] = uint[](2u, 3u, 4294967291u);

uint twice(uint n, out uvec2 both, inout vec3 rows[3]) {
    both = uvec2(n);
    rows[1] = rows[2];
    return n * 2u;
}

vec4 floats() {
    vec4 a = abs(v) + sign(v) + radians(v) + degrees(v) + sin(v) + cos(v) + tan(v) + asin(v) + acos(v) + atan(v) + atan(v, v.wzyx);
    a += sinh(v) + cosh(v) + tanh(v) + asinh(v) + acosh(v) + atanh(v) + exp(v) + log(v) + exp2(v) + log2(v) + sqrt(v) + inversesqrt(v);
    a += floor(v) + ceil(v) + round(v) + roundEven(v) + trunc(v) + fract(v) + mod(v, 0.1) + min(v, a) + max(v, a) + clamp(v, 0.0, 1.0);
    a += pow(v, a) + step(v, a) + mix(v, a, gain) + mix(v, a, isnan(v)) + smoothstep(v, a, v) + vec4(not(isinf(v))) + ldexp(v, i.xyxy);
    vec4 whole;
    ivec4 exponent;
    precise vec4 exact = fma(v, a, modf(v, whole)) + frexp(v, exponent) * whole;
    a.xyz += cross(w, a.xyz) + normalize(w) + reflect(w, a.xyz) + refract(w, a.xyz, gain) + faceforward(w, a.xyz, w);
    a.w = length(w) + distance(v, a) + dot(w, w) + dot(gain, gain) + dot(uv, uv) + dot(v, a) + 1e-40 + 3e38 + -0.0;
    a.xy += dFdx(uv) + dFdyFine(uv) + fwidthCoarse(uv) + interpolateAtCentroid(uv) + interpolateAtSample(uv, 1) + interpolateAtOffset(uv, v.xy);
    mat3 n = -m + m * m - transpose(m) / inverse(m) + outerProduct(w, w) * gain + matrixCompMult(m, mat3(dmat3(m) * d));
    return a + exact + vec4(n * w + w * n, determinant(n)) + float(any(lessThan(v, a)) != all(equal(v, a)));
}

uvec2 integers() {
    uvec2 carry, high, low;
    ivec2 signedHigh, signedLow;
    umulExtended(u, u, high, low);
    imulExtended(i, i, signedHigh, signedLow);
    uvec2 a = uaddCarry(u, high, carry) + usubBorrow(uvec2(1u), uvec2(2u), low) + u / low + u % low + (u >> i) + (1u << u.x) + ~u + -u;
    ivec2 b = abs(i) + sign(i) + i / signedHigh + i % signedLow + (i >> u) + (1 << u.x) + min(i, 1) + max(i, 2) + clamp(i, 0, 3);
    a += min(u, 1u) + max(u, 2u) + clamp(u, 0u, 3u) + bitfieldReverse(u) + bitfieldExtract(u, 1, 2) + bitfieldInsert(uvec2(7u), uvec2(1u), i.x, 2);
    b += bitCount(u) + findLSB(u) + findMSB(u) + findMSB(i) + bitfieldExtract(i, 1, 2) + floatBitsToInt(v.xy);
    a.x += packUnorm2x16(uv) + packSnorm2x16(uv) + packHalf2x16(uv) + packUnorm4x8(v) + packSnorm4x8(v) + primes[i.x] + uint(i.x > 0);
    a += floatBitsToUint(unpackUnorm2x16(u.x) + unpackSnorm2x16(u.x) + unpackHalf2x16(1u) + (unpackUnorm4x8(u.x) + unpackSnorm4x8(u.y)).xy);
    uint64_t wide = (packUint2x32(u) << i.x) + uint64_t(i.x) + uint64_t(u.x) + doubleBitsToUint64(packDouble2x32(u) + 0.1lf);
    a[i.y] = uint(wide) + uint(int64_t(d) >> 3) + (bool(u.x) ? 1u : 2u) + uvec2(5u, 6u)[i.x] + uint(uintBitsToFloat(u.x));
    return a + uvec2(b) + unpackDouble2x32(d) + carry;
}

void main() {
    vec3 rows[3] = vec3[](w, w.zyx, vec3(1.0));
    uvec2 both;
    Local local = Local(twice(u.x, both, rows), vec2[](uv, v.zw), mat2(gain));
    colour = vec4(Local(u.y, local.corners, local.turn).count, float[](gain, 1.0, 2.0, 3.0, 4.0)[0], uv) + vec4(uvec2(Local(u.y, local.corners, local.turn).count, 1u), uv);
    colour += floats() + vec4(integers() + both, local.corners[i.x] * local.turn) + rows[i.y].xyzz;
}
