// An instanced geometry shader whose stream is written by another function.
struct In { float4 position : SV_Position; float2 uv[2] : TEXCOORD; };
struct Out { In base; uint layer : SV_RenderTargetArrayIndex; uint id : SV_PrimitiveID; };

void put(inout TriangleStream<Out> stream, In vertex, uint layer, uint id) {
    Out o = { vertex, layer, id };
    stream.Append(o);
}

[maxvertexcount(3)] [instance(6)]
void main(triangleadj In vertices[6], uint id : SV_PrimitiveID, uint face : SV_GSInstanceID, inout TriangleStream<Out> stream) {
    for (int i = 0; i < 6; i += 2) put(stream, vertices[i], face, id);
    stream.RestartStrip();
}
