// One texel a cell: x is 1 while it lives, and y glows on after it dies.
const int space = 32;

int alive(ivec2 cell) {
    ivec2 size = ivec2(iResolution.xy) / cellSize + 1;
    return int(texelFetch(iChannel0, (cell + size) % size, 0).x);
}

bool sown(ivec2 cell) {
    uint h = uint(cell.x) * 2654435761u ^ uint(cell.y + 977 * iFrame) * 2246822519u;
    h = (h ^ h >> 15) * 3266489917u;
    return h >> 30 == 0u;
}

bool survives(ivec2 cell) {
    int neighbours = -alive(cell);
    for (int i = 0; i < 9; i++) neighbours += alive(cell + ivec2(i % 3, i / 3) - 1);
    switch (neighbours) {
    case 2: return alive(cell) == 1;
    case 3: return true;
    default: return false;
    }
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    ivec2 cell = ivec2(fragCoord);
    vec4 last = texelFetch(iChannel0, cell, 0);
    bool lives = last.x > 0.5;
    if (iFrame == 0 || texelFetch(iChannel1, ivec2(space, 0), 0).x > 0.5) {
        lives = sown(cell);
    } else if (iFrame % 4 == 0) {
        lives = survives(cell);
    }
    fragColor = vec4(lives, max(float(lives), last.y * 0.97), 0.0, 1.0);
}
