// Buffers of every kind, shared memory, and a specialisation constant that sizes an array.
struct Particle {
    float3 position;
    float age;
    float3x3 frame;
    bool alive;

    void advance(float step) { age += step; }
};
struct Settings { float step; row_major float3x4 transform; };

[[vk::constant_id(2)]] const int BINS = 8;
ConstantBuffer<Settings> settings : register(b0);
ConsumeStructuredBuffer<Particle> waiting : register(u1);
AppendStructuredBuffer<Particle> living : register(u2);
RWStructuredBuffer<Particle> pool : register(u3);
ByteAddressBuffer seeds : register(t4);
RWByteAddressBuffer statistics : register(u5);
globallycoherent RWTexture2D<uint> density : register(u6);
[[vk::image_format("rgba8")]] RWTexture2D<unorm float4> picture : register(u7);
tbuffer Tuning : register(t8) { float4 tint; int2x2 tiles; };
groupshared uint histogram[BINS * 2];

float3 place(Settings s, float3 p) { return mul(s.transform, float4(p, 1)); }

uint keep(RWStructuredBuffer<Particle> to, Particle p) {
    uint slot = to.IncrementCounter();
    to[slot] = p;
    return slot;
}

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint local : SV_GroupIndex, uint2 group : SV_GroupID) {
    histogram[local % BINS] = 0;
    GroupMemoryBarrierWithGroupSync();
    Particle p = waiting.Consume();
    p.advance(settings.step);
    p.position = place(settings, mul(p.position, p.frame)) + asfloat(seeds.Load3(id.x * 12));
    [branch] if (p.alive) living.Append(p);
    uint before, count, stride;
    pool[keep(pool, p)].advance(1);
    pool.GetDimensions(count, stride);
    InterlockedAdd(histogram[uint(p.age) % BINS], count, before);
    InterlockedMax(density[mul(tiles, group)], before);
    AllMemoryBarrierWithGroupSync();
    statistics.InterlockedCompareExchange(0, before, stride, before);
    picture[id.xy].rgb += tint.rgb * before;
    DeviceMemoryBarrier();
}
