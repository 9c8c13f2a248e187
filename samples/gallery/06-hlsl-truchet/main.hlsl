cbuffer Frame : register(b0) {
    float2 u_resolution;
    float u_time;
    float tiles; // = 6.0 [2, 20]
};

uint hash(int2 cell) {
    uint h = uint(cell.x) * 374761393u + uint(cell.y) * 668265263u;
    h = (h ^ (h >> 13)) * 1274126177u;
    return h ^ (h >> 16);
}

float3 palette(float t) {
    return 0.55 + 0.45 * cos(6.2831853 * (t + float3(0.0, 0.15, 0.3)));
}

float4 main(float4 position : SV_Position) : SV_Target {
    float2 p = position.xy / u_resolution.y * tiles + 0.15 * u_time;
    float2 inTile = frac(p) - 0.5;
    if (hash(int2(floor(p))) & 1) inTile.x = -inTile.x;

    // Two quarter circles, round opposite corners.
    float2 corner = inTile.x + inTile.y > 0.0 ? 0.5 : -0.5;
    float fromPath = abs(length(inTile - corner) - 0.5);
    float pixel = tiles / u_resolution.y;

    float3 ink = palette(0.05 * (p.x + p.y) - 0.05 * u_time);
    float3 color = float3(0.05, 0.06, 0.12) + 0.25 * ink * saturate(1.0 - 2.5 * fromPath);
    color = lerp(ink * (1.1 - 18.0 * fromPath * fromPath), color, smoothstep(0.15 - pixel, 0.15 + pixel, fromPath));
    return float4(color, 1.0);
}
