// Every family of texture method, and handles that travel through structs and calls.
Texture1D<float> ramp : register(t0);
Texture2D colour : register(t1);
Texture2DArray<uint2> ids : register(t2);
Texture3D<float3> volume : register(t3);
TextureCubeArray sky : register(t4);
Texture2DMS<float4, 4> resolved : register(t5);
Texture2D<float> depth : register(t6);
Texture2DArray<float> cascades : register(t7);
TextureCube<float> omni : register(t8);
Buffer<float2> offsets : register(t9);
Texture2D layers[3] : register(t10);
SamplerState smooth : register(s11) { Filter = MIN_MAG_MIP_LINEAR; };
SamplerComparisonState compare : register(s12);
[[vk::input_attachment_index(1), vk::binding(13)]] SubpassInput<float3> earlier;

struct Material { Texture2D map; SamplerState state; float gain; };

Material material(Texture2D map, float gain) {
    Material m = { map, smooth, gain };
    return m;
}

float4 shade(Material m, float2 uv) { return m.map.Sample(m.state, uv) * m.gain; }

[earlydepthstencil]
float4 main(float4 position : SV_Position, centroid float3 uvw : TEXCOORD0, nointerpolation int2 shift : SHIFT,
            bool front : SV_IsFrontFace, uint covered : SV_Coverage, out uint coverage : SV_Coverage) : SV_Target {
    int2 pixel = position.xy;
    float4 sum = shade(material(colour, 2), uvw.xy) + ramp.SampleBias(smooth, uvw.x, 1, 2);
    sum += sky.SampleLevel(smooth, float4(uvw, 1), 0) + colour.SampleGrad(smooth, uvw.xy, ddx_fine(uvw.xy), ddy_coarse(uvw.xy), int2(1, -1));
    sum.xyz += volume.Load(int4(pixel, 0, 1), int3(shift, 0)) + volume.mips[1][uint3(1, 2, 3)] + earlier.SubpassLoad();
    sum.xy += ids[int3(pixel, 2)] + offsets[3] + resolved.GetSamplePosition(shift.x);
    sum += resolved.Load(pixel, 1) + resolved.sample[2][pixel] + layers[shift.y].Sample(smooth, uvw.xy);
    sum += colour.GatherBlue(smooth, uvw.xy, shift) + colour.GatherRed(smooth, uvw.xy, shift, -shift, 0, 1);
    sum += colour.GatherAlpha(smooth, uvw.xy, 0, 1, 2, 3) + depth.GatherCmp(compare, uvw.xy, uvw.z);
    sum += depth.SampleCmp(compare, uvw.xy, uvw.z, int2(1, 1)) + cascades.SampleCmpLevelZero(compare, uvw, 0.5) + omni.SampleCmpLevelZero(compare, uvw, 0.5);
    float width, height;
    uint levels;
    colour.GetDimensions(0, width, height, levels);
    coverage = covered & 3;
    clip(sum.a - 0.5);
    return front ? sum / width : colour.CalculateLevelOfDetail(smooth, uvw.xy) * levels * height;
}
