// Packing, matrices as inputs, clip distances and push constants.
#pragma pack_matrix(row_major)
cbuffer Frame : register(b0, space1) {
    float time;
    float3 eye;
    float4x4 view;
    column_major float4x3 bones[4];
    float2 jitter : packoffset(c20.z);
};
struct Push { [[vk::offset(16)]] float4 planes[2]; };
[[vk::push_constant]] Push push;
Texture2D<float> heights : register(t1);
SamplerState nearest : register(s2);
static const float3 up = normalize(float3(0, 2, 0));
static float wobble = sin(time);

struct Out {
    float4 position : SV_Position;
    noperspective float3 toEye : EYE;
    float2 planes : SV_ClipDistance;
    [[vk::builtin("PointSize")]] float size : PSIZE;
    uint layer : SV_RenderTargetArrayIndex;
};

Out main(float3 position : POSITION, uint4 joints : JOINTS, float4x4 model : MODEL, uint instance : SV_InstanceID, uniform float scale) {
    float3 skinned = 0;
    [unroll] for (int i = 0; i < 4; i++) skinned += mul(float4(position, 1), bones[joints[i]]);
    float4 world = mul(float4(skinned + up * wobble * heights.SampleLevel(nearest, position.xz, 0), 1), model);
    Out o = (Out)0;
    o.position = mul(world, view) + float4(jitter, 0, 0);
    o.toEye = eye - mul(world.xyz, (float3x3)view);
    o.planes = float2(dot(world, push.planes[0]), dot(world, push.planes[1]));
    o.size = scale;
    o.layer = instance;
    return o;
}
