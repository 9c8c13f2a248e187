uniform float index;      // = 1.45 [1, 2.4]
uniform float dispersion; // = 0.02 [0, 0.1]

vec3 world(vec3 ray) { return textureLod(iChannel0, ray, 0.0).rgb; }

// The way out of a unit ball for a ray that enters it at p.
vec3 through(vec3 p, vec3 ray, float n) {
    vec3 inside = refract(ray, p, 1.0 / n);
    vec3 exit = p - 2.0 * dot(p, inside) * inside;
    return refract(inside, -exit, n);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    float angle = 0.15 * iTime + 6.0 * iMouse.x / iResolution.x;
    vec3 forward = vec3(sin(angle), 0.0, cos(angle));
    vec3 ray = normalize(p.x * forward.zyx * vec3(1, 0, -1) + vec3(0.0, p.y, 0.0) + 1.7 * forward);
    vec3 origin = -2.5 * forward;

    vec3 color = world(ray);
    float b = dot(origin, ray);
    float h = b * b - dot(origin, origin) + 1.0;
    if (h > 0.0) {
        vec3 normal = origin + ray * (-b - sqrt(h));
        vec3 glass;
        for (int channel = 0; channel < 3; channel++) {
            glass[channel] = world(through(normal, ray, index + dispersion * float(channel)))[channel];
        }
        float fresnel = 0.06 + 0.94 * pow(1.0 + dot(ray, normal), 4.0);
        glass = mix(glass * vec3(0.9, 1.0, 0.98), world(reflect(ray, normal)), fresnel);
        color = mix(color, glass, smoothstep(0.0, 0.02, h));
    }
    fragColor = vec4(color, 1.0);
}
