// A patch constant function that reads both patches and adds data of its own.
struct Point { float4 position : SV_Position; float3 normal : NORMAL; float plane : SV_ClipDistance; };
struct Patch { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float3 centre : CENTRE; };

Patch constants(InputPatch<Point, 4> before, const OutputPatch<Point, 4> after, uint id : SV_PrimitiveID) {
    Patch p = (Patch)1;
    for (int i = 0; i < 4; i++) {
        p.edges[i] = distance(before[i].position, before[(i + 1) % 4].position) + id;
        p.centre += after[i].position.xyz / 4;
    }
    return p;
}

[domain("quad")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")]
[outputcontrolpoints(4)] [patchconstantfunc("constants")] [maxtessfactor(16.0)]
Point main(InputPatch<Point, 4> points, uint i : SV_OutputControlPointID) { return points[i]; }
