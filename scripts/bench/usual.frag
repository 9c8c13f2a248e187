#version 300 es
precision highp float;
uniform vec2 u_resolution;
uniform float u_time;
layout(location = 0) out vec4 fragColor;

// A shrine on an island: distance fields, soft shadows, water, clouds and a film grade.

const float PI = 3.14159265;
const float FAR = 40.0;
const int STEPS = 96;

struct Ray { vec3 origin; vec3 direction; };
struct Hit { float range; int material; };
struct Surface { vec3 albedo; float roughness; float metal; };

float hash(vec2 p) {
    vec3 q = fract(p.xyx * vec3(0.1271, 0.3117, 0.0747));
    q += dot(q, q.zxy + 19.19);
    return fract((q.x + q.z) * q.y);
}

float valueNoise(vec2 p) {
    vec2 cell = floor(p);
    vec2 f = fract(p);
    vec2 w = f * f * (3.0 - 2.0 * f);
    float a = hash(cell);
    float b = hash(cell + vec2(1.0, 0.0));
    float c = hash(cell + vec2(0.0, 1.0));
    float d = hash(cell + vec2(1.0, 1.0));
    return mix(mix(a, b, w.x), mix(c, d, w.x), w.y);
}

mat2 rotation(float angle) {
    float c = cos(angle), s = sin(angle);
    return mat2(c, -s, s, c);
}

float octaves(vec2 p, int count) {
    float sum = 0.0, weight = 0.5;
    for (int i = 0; i < count; i++) {
        sum += weight * valueNoise(p);
        p = rotation(0.6) * p * 2.03 + 7.1;
        weight *= 0.5;
    }
    return sum;
}

float box(vec3 p, vec3 size) {
    vec3 q = abs(p) - size;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float ring(vec3 p, float radius, float thickness) {
    return length(vec2(length(p.xz) - radius, p.y)) - thickness;
}

float column(vec3 p, float radius, float height) {
    vec2 d = vec2(length(p.xz) - radius, abs(p.y) - height);
    return min(max(d.x, d.y), 0.0) + length(max(d, 0.0));
}

float blend(float a, float b, float width) {
    float h = clamp(0.5 + 0.5 * (b - a) / width, 0.0, 1.0);
    return mix(b, a, h) - width * h * (1.0 - h);
}

void nearer(inout Hit hit, float range, int material) {
    if (range < hit.range) {
        hit = Hit(range, material);
    }
}

vec3 aroundAxis(vec3 p, float count) {
    float sector = 2.0 * PI / count;
    float angle = mod(atan(p.z, p.x) + 0.5 * sector, sector) - 0.5 * sector;
    p.xz = length(p.xz) * vec2(cos(angle), sin(angle));
    return p;
}

float island(vec3 p) {
    float slope = 0.06 * dot(p.xz, p.xz);
    float rough = 0.35 * valueNoise(1.3 * p.xz);
    return 0.6 * (p.y + slope - rough + 0.3);
}

float shrine(vec3 p) {
    float base = column(p - vec3(0.0, 0.05, 0.0), 1.9, 0.12);
    base = min(base, column(p - vec3(0.0, 0.22, 0.0), 1.65, 0.08));
    vec3 q = aroundAxis(p, 8.0) - vec3(1.35, 1.1, 0.0);
    float pillar = column(q, 0.11 - 0.01 * q.y, 0.85);
    pillar = blend(pillar, box(q - vec3(0.0, 0.85, 0.0), vec3(0.17, 0.04, 0.17)), 0.05);
    float roof = ring(p - vec3(0.0, 2.08, 0.0), 1.35, 0.13);
    return min(min(base, pillar), roof);
}

Hit scene(vec3 p) {
    Hit hit = Hit(island(p), 0);
    nearer(hit, shrine(p), 1);
    vec3 centre = p - vec3(0.0, 1.15 + 0.1 * sin(u_time), 0.0);
    nearer(hit, length(centre) - 0.32, 2);
    centre.xy = rotation(0.7 * u_time) * centre.xy;
    centre.yz = rotation(0.4 * u_time) * centre.yz;
    nearer(hit, ring(centre, 0.55, 0.035), 3);
    return hit;
}

Hit march(Ray ray) {
    float travelled = 0.02;
    for (int i = 0; i < STEPS; i++) {
        Hit hit = scene(ray.origin + ray.direction * travelled);
        if (hit.range < 0.001 * travelled) {
            return Hit(travelled, hit.material);
        }
        travelled += hit.range;
        if (travelled > FAR) break;
    }
    return Hit(FAR, -1);
}

vec3 normalAt(vec3 p) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 corner = 2.0 * vec3(((i + 3) >> 1) & 1, (i >> 1) & 1, i & 1) - 1.0;
        sum += corner * scene(p + 0.001 * corner).range;
    }
    return normalize(sum);
}

float shadow(vec3 p, vec3 toSun) {
    float light = 1.0;
    float travelled = 0.03;
    for (int i = 0; i < 32 && travelled < 8.0; i++) {
        float range = scene(p + toSun * travelled).range;
        light = min(light, 12.0 * range / travelled);
        if (light < 0.005) return 0.0;
        travelled += clamp(range, 0.03, 0.4);
    }
    return smoothstep(0.0, 1.0, light);
}

float openness(vec3 p, vec3 normal) {
    float covered = 0.0, weight = 1.0;
    for (int i = 1; i <= 5; i++) {
        float reach = 0.05 * float(i);
        covered += weight * (reach - scene(p + normal * reach).range);
        weight *= 0.8;
    }
    return clamp(1.0 - 1.8 * covered, 0.0, 1.0);
}

vec3 sunDirection() {
    return normalize(vec3(cos(0.1 * u_time), 0.55, sin(0.1 * u_time)));
}

vec3 sky(vec3 direction) {
    float height = max(direction.y, 0.0);
    vec3 colour = mix(vec3(0.85, 0.75, 0.65), vec3(0.2, 0.4, 0.8), sqrt(height));
    float toSun = max(dot(direction, sunDirection()), 0.0);
    colour += vec3(1.0, 0.7, 0.4) * (0.3 * pow(toSun, 8.0) + 4.0 * pow(toSun, 600.0));
    if (height > 0.01) {
        vec2 layer = direction.xz / height + 0.05 * u_time;
        float cloud = smoothstep(0.45, 0.8, octaves(0.7 * layer, 5));
        colour = mix(colour, vec3(1.0, 0.97, 0.94), cloud * smoothstep(0.0, 0.2, height));
    }
    return colour;
}

Surface surfaceOf(int material, vec3 p, vec3 normal) {
    Surface surface = Surface(vec3(0.5), 0.8, 0.0);
    switch (material) {
    case 0: {
        float grass = smoothstep(0.7, 0.9, normal.y) * smoothstep(-0.7, -0.4, p.y);
        surface.albedo = mix(vec3(0.45, 0.38, 0.26), vec3(0.1, 0.22, 0.05), grass);
        surface.albedo *= 0.6 + 0.8 * octaves(9.0 * p.xz, 3);
        break;
    }
    case 1: {
        float vein = abs(sin(6.0 * p.y + 8.0 * octaves(3.0 * p.xz + p.y, 4)));
        surface.albedo = mix(vec3(0.4, 0.38, 0.4), vec3(0.75, 0.72, 0.68), sqrt(vein));
        surface.roughness = 0.45;
        break;
    }
    case 2:
        surface = Surface(vec3(0.7, 0.05, 0.08), 0.2, 0.0);
        break;
    default:
        surface = Surface(vec3(1.0, 0.75, 0.3), 0.3, 1.0);
    }
    return surface;
}

vec3 fresnel(vec3 headOn, float cosine) {
    return headOn + (1.0 - headOn) * pow(1.0 - cosine, 5.0);
}

float microfacets(float cosine, float roughness) {
    float a2 = roughness * roughness * roughness * roughness;
    float d = cosine * cosine * (a2 - 1.0) + 1.0;
    return a2 / (PI * d * d);
}

float masking(float toLight, float toEye, float roughness) {
    float k = 0.5 * roughness * roughness;
    return 0.25 / ((toLight * (1.0 - k) + k) * (toEye * (1.0 - k) + k));
}

vec3 shade(Ray ray, Hit hit) {
    vec3 p = ray.origin + ray.direction * hit.range;
    vec3 normal = normalAt(p);
    Surface surface = surfaceOf(hit.material, p, normal);
    vec3 toSun = sunDirection();
    vec3 halfway = normalize(toSun - ray.direction);
    float lit = max(dot(normal, toSun), 0.0);
    float facing = max(-dot(normal, ray.direction), 0.001);
    vec3 headOn = mix(vec3(0.04), surface.albedo, surface.metal);
    vec3 specular = fresnel(headOn, max(dot(halfway, toSun), 0.0));
    specular *= microfacets(max(dot(normal, halfway), 0.0), surface.roughness);
    specular *= masking(lit, facing, surface.roughness);
    vec3 diffuse = surface.albedo * (1.0 - surface.metal);
    vec3 colour = vec3(0.0);
    if (lit > 0.0) {
        colour += (diffuse / PI + specular) * vec3(6.0, 5.0, 4.0) * lit * shadow(p, toSun);
    }
    vec3 ambient = diffuse * vec3(0.25, 0.32, 0.45) * (0.6 + 0.4 * normal.y);
    ambient += fresnel(headOn, facing) * vec3(0.5, 0.6, 0.8) * (1.0 - surface.roughness);
    return colour + ambient * openness(p, normal);
}

bool meetsWater(Ray ray, float before, out float range, out vec3 normal) {
    range = (-0.8 - ray.origin.y) / ray.direction.y;
    normal = vec3(0.0, 1.0, 0.0);
    if (range < 0.0 || range > before) {
        return false;
    }
    vec2 p = 2.5 * (ray.origin.xz + ray.direction.xz * range) + 0.4 * u_time;
    float here = octaves(p, 3);
    normal.xz = 1.2 * (here - vec2(octaves(p + vec2(0.1, 0.0), 3), octaves(p + vec2(0.0, 0.1), 3)));
    normal = normalize(normal);
    return true;
}

vec3 trace(Ray ray) {
    vec3 colour = vec3(0.0), carried = vec3(1.0);
    for (int bounce = 0; bounce < 2; bounce++) {
        Hit hit = march(ray);
        float range;
        vec3 normal;
        if (bounce == 0 && meetsWater(ray, hit.range, range, normal)) {
            vec3 mirror = fresnel(vec3(0.05), max(-dot(normal, ray.direction), 0.0));
            float shallow = exp(-1.5 * (hit.range - range));
            colour += (1.0 - mirror) * mix(vec3(0.0, 0.06, 0.1), vec3(0.1, 0.35, 0.3), shallow);
            carried *= mirror;
            ray = Ray(ray.origin + ray.direction * range, reflect(ray.direction, normal));
            continue;
        }
        vec3 seen = sky(ray.direction);
        if (hit.material >= 0) {
            seen = mix(seen, shade(ray, hit), exp(-0.002 * hit.range * hit.range));
        }
        return colour + carried * seen;
    }
    return colour;
}

Ray camera(vec2 screen) {
    float angle = 0.15 * u_time + 0.8;
    vec3 eye = vec3(6.0 * cos(angle), 1.7 + 0.4 * sin(0.2 * u_time), 6.0 * sin(angle));
    vec3 forward = normalize(vec3(0.0, 0.7, 0.0) - eye);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    mat3 view = mat3(right, cross(right, forward), forward);
    return Ray(eye, view * normalize(vec3(screen, 2.0)));
}

vec3 grade(vec3 colour, vec2 screen) {
    colour = colour / (1.0 + 0.6 * colour) * 1.4;
    float grey = dot(colour, vec3(0.2126, 0.7152, 0.0722));
    colour = mix(vec3(grey), colour, 1.15);
    colour *= 1.0 - 0.08 * dot(screen, screen);
    colour = pow(clamp(colour, 0.0, 1.0), vec3(1.0 / 2.2));
    return colour + (hash(gl_FragCoord.xy) - 0.5) / 255.0;
}

vec3 picture(vec2 screen) {
    return grade(trace(camera(screen)), screen);
}

void main() {
    vec2 screen = (2.0 * gl_FragCoord.xy - u_resolution) / u_resolution.y;
    fragColor = vec4(picture(screen), 1.0);
}
