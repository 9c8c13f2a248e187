// Shows the mean of the paths that Buffer A has summed.
uniform float exposure; // = 1.6 [0, 5]

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec4 sum = texelFetch(iChannel0, ivec2(fragCoord), 0);
    vec3 color = 1.0 - exp(-exposure * sum.rgb / sum.a);
    fragColor = vec4(pow(color, vec3(0.4545)), 1.0);
}
