// Two streams of points.
struct Drawn { float4 position : SV_Position; };
struct Kept { float3 velocity : VELOCITY; };

[maxvertexcount(2)]
void main(point float4 position[1] : POSITION, inout PointStream<Drawn> drawn, inout PointStream<Kept> kept) {
    drawn.Append((Drawn)position[0]);
    kept.Append((Kept)position[0]);
}
