#version 450
// env: opengl
uniform sampler1D line;
uniform sampler2D flat2;
uniform isampler3D volume;
uniform usampler2DMS multi;
uniform samplerBuffer table;
uniform sampler2DRect rect;
uniform sampler1DShadow lineShadow;
uniform sampler2DShadow flatShadow;
uniform sampler2DArrayShadow layersShadow;
uniform samplerCubeArrayShadow cubesShadow;
in vec4 p;
flat in ivec4 i;
out vec4 o;
void main() {
    o = texture(line, p.x, 1.5);                   // want: OpImageSampleImplicitLod %v4float %\w+ %\w+ Bias %float_1_5
    o += textureProj(flat2, p);                    // want: OpVectorShuffle %v3float %\w+ %\w+ 0 1 3
                                                   // want: OpImageSampleProjImplicitLod
    o += textureLodOffset(flat2, p.xy, 2.0, ivec2(1, -1)); // want: OpImageSampleExplicitLod .* Lod\|ConstOffset %float_2 %
    o += vec4(textureGrad(volume, p.xyz, p.yzw, p.zwx));   // want: OpImageSampleExplicitLod %v4int .* Grad %\w+ %\w+$
    o += vec4(texelFetch(multi, i.xy, 3));         // want: OpImageFetch %v4uint .* Sample %int_3
    o += texelFetch(table, i.z);                   // want: OpImageFetch %v4float %\w+ %\w+$
    o += texelFetchOffset(flat2, i.zw, 1, ivec2(2)); // want: OpImageFetch .* Lod\|ConstOffset %int_1
    o += texture(rect, p.zw);
    o += textureGather(flat2, p.xy, 2);            // want: OpImageGather %v4float %\w+ %\w+ %int_2$
    o += textureGatherOffset(flat2, p.xy, i.xy);   // want: OpImageGather .* %int_0 Offset
    o += textureGatherOffsets(flatShadow, p.xy, 0.25, ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3))); // want: OpImageDrefGather .* %float_0_25 ConstOffsets
    o.x += texture(lineShadow, vec3(p.x, 0.0, 0.125));    // want: OpImageSampleDrefImplicitLod .* %float_0_125$
    o.y += textureProjLod(flatShadow, vec4(p.xy, 0.375, p.w), 0.0); // want: OpImageSampleProjDrefExplicitLod .* %float_0_375 Lod
    o.z += texture(layersShadow, vec4(p.xyz, 0.625));     // want: OpImageSampleDrefImplicitLod .* %float_0_625$
    o.w += texture(cubesShadow, p, 0.875);                // want: OpImageSampleDrefImplicitLod .* %float_0_875$
    o.xy += vec2(textureSize(flat2, 3));           // want: OpImageQuerySizeLod %v2int %\w+ %int_3
    o.zw += vec2(textureSize(rect));               // want: OpImageQuerySize %v2int
    o.xy += textureQueryLod(flat2, p.xy);          // want: OpImageQueryLod
    o.x += float(textureQueryLevels(volume) + textureSamples(multi)); // want: OpImageQueryLevels
}
// want: OpTypeImage %float Cube 1 1 0 1 Unknown
// want: OpCapability ImageGatherExtended
// glsl: textureProj(flat2,
// glsl: textureGatherOffsets(flatShadow,
// glsl: texture(cubesShadow,
// glsl: textureProjLod(flatShadow,
