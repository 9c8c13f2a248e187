// The domain shader for patch.tesc.hlsl.
struct Point { float4 position : SV_Position; float3 normal : NORMAL; float plane : SV_ClipDistance; };
struct Patch { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float3 centre : CENTRE; };

[domain("quad")]
Point main(Patch patch, float2 uv : SV_DomainLocation, const OutputPatch<Point, 4> points) {
    Point p = points[0];
    p.position = lerp(lerp(p.position, points[1].position, uv.x), lerp(points[3].position, points[2].position, uv.x), uv.y);
    p.normal += patch.centre * patch.inside[1];
    return p;
}
