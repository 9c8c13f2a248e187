// Adds one path to the sum in rgb, and counts it in alpha.
// After an edit, reset the time to start the sum again.
struct Sphere {
    vec3 centre;
    float radius;
    vec3 albedo;
    float roughness;
};

const Sphere spheres[] = Sphere[](
    Sphere(vec3(0.0, -200.0, 0.0), 200.0, vec3(0.24, 0.25, 0.28), 1.0),
    Sphere(vec3(0.0, 1.0, -0.6), 1.0, vec3(0.95, 0.8, 0.55), 0.04),
    Sphere(vec3(-1.75, 0.7, 0.3), 0.7, vec3(0.85, 0.16, 0.12), 1.0),
    Sphere(vec3(1.6, 0.55, 0.5), 0.55, vec3(0.12, 0.42, 0.8), 1.0),
    Sphere(vec3(0.3, 0.3, 1.5), 0.3, vec3(0.9), 0.3));

vec3 sky(vec3 ray) {
    float lamp = smoothstep(0.8, 0.9, dot(ray, normalize(vec3(-0.7, 0.8, 0.4))));
    return mix(vec3(0.36, 0.34, 0.4), vec3(0.1, 0.2, 0.45), sqrt(abs(ray.y))) + lamp * vec3(5.0, 4.4, 3.6);
}

int nearest(vec3 origin, vec3 ray, out float distance) {
    int found = -1;
    distance = 1e4;
    for (int i = 0; i < spheres.length(); i++) {
        vec3 offset = origin - spheres[i].centre;
        float b = dot(offset, ray);
        float h = b * b - dot(offset, offset) + spheres[i].radius * spheres[i].radius;
        if (h < 0.0) continue;
        float t = -b - sqrt(h);
        if (t > 0.002 && t < distance) {
            distance = t;
            found = i;
        }
    }
    return found;
}

vec3 trace(vec3 origin, vec3 ray) {
    vec3 carried = vec3(1.0);
    for (int bounce = 0; bounce < 5; bounce++) {
        float t;
        int index = nearest(origin, ray, t);
        if (index < 0) return carried * sky(ray);
        Sphere sphere = spheres[index];
        origin += ray * t;
        vec3 normal = normalize(origin - sphere.centre);
        ray = normalize(mix(reflect(ray, normal), normal + randomDirection(), sphere.roughness));
        carried *= sphere.albedo;
    }
    return vec3(0.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    seed = uint(fragCoord.x) * 1973u + uint(fragCoord.y) * 92821u + uint(iFrame) * 26699003u;
    vec2 jitter = vec2(random(), random()) - 0.5;
    vec2 p = (2.0 * (fragCoord + jitter) - iResolution.xy) / iResolution.y;
    vec3 color = trace(vec3(0.0, 1.5, 6.0), normalize(vec3(p.x, p.y - 0.4, -3.2)));
    fragColor = texelFetch(iChannel0, ivec2(fragCoord), 0) + vec4(color, 1.0);
}
