// Images: the widths of operands, formats in Vulkan, tiles, and Qualcomm's image processing.

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage, Float16, Int16, ImageQuery, SampledBuffer, TileImageColorReadAccessEXT], [SPV_EXT_shader_tile_image]> {
  !image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
  !sampled = !spirv.sampled_image<!image>
  !void = !spirv.sampled_image<!spirv.image<!spirv.void, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
  !signed = !spirv.image<si32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32i>
  !f2 = vector<2xf32>
  !f4 = vector<4xf32>
  !i2 = vector<2xi32>
  @bad = "spirv.TypeId"(!spirv.image<f32, TileImageDataEXT, NoDepth, Arrayed, SingleSampled, NoSampler, Unknown>) : () -> !spirv.token // alone: no depths or layers
  @bad = "spirv.TypeId"(!spirv.sampled_image<!spirv.image<f32, Buffer, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>) : () -> !spirv.token // alone: removed from SPIR-V 1.6
  spirv.func @f(%image: !image, %sampled: !sampled, %void: !void, %signed: !signed, %f: f32, %f2: !f2, %i2: !i2, %h: f16, %h2: vector<2xf16>, %short: i16) "None" {
    %0 = "spirv.ImageSampleExplicitLod"(%sampled, %h2, <Lod, %f>) : (!sampled, vector<2xf16>) -> !f4 // alone: components of 32 bits
    %0 = "spirv.ImageSampleExplicitLod"(%sampled, %f2, <Lod, %h>) : (!sampled, !f2) -> !f4 // alone: `Lod` must be a float of 32 bits
    %0 = "spirv.ImageFetch"(%image, %i2, <Lod, %short>) : (!image, !i2) -> !f4 // alone: `Lod` must be an integer of 32 bits
    %0 = spirv.ImageQuerySizeLod %image, %short : !image, i16 -> !i2 // alone: `level` must be an integer of 32 bits
    %0 = "spirv.ImageSampleDrefExplicitLod"(%void, %f2, %f, <Lod, %f>) : (!void, !f2, f32) -> f32 // alone: the component type of the image
    %0 = "spirv.ImageRead"(%signed, %i2, <ZeroExtend>) : (!signed, !i2) -> vector<4xsi32> // alone: must have no sign
    spirv.Return
  }
}

// -----
// Formats in Vulkan, with no capability for images that lack one.
// target: vulkan1.2
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader], []> {
  !plain = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>
  !bytes = !spirv.image<i32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8i>
  !i2 = vector<2xi32>
  @n0 = spirv.Constant 0 : i32
  @bad = "spirv.TypeId"(!spirv.image<i32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>) : () -> !spirv.token // alone: that its format gives
  spirv.func @f(%plain: !plain, %bytes: !bytes, %p: !spirv.ptr<!bytes, UniformConstant>, %i2: !i2, %f4: vector<4xf32>) "None" {
    %texel = "spirv.ImageRead"(%bytes, %i2, <SignExtend>) : (!bytes, !i2) -> vector<4xi32>
    %0 = "spirv.ImageRead"(%bytes, %i2, none) : (!bytes, !i2) -> vector<4xi32> // alone: must be signed
    %0 = "spirv.ImageRead"(%plain, %i2, none) : (!plain, !i2) -> vector<4xf32> // alone: `StorageImageReadWithoutFormat`
    "spirv.ImageWrite"(%plain, %i2, %f4, none) : (!plain, !i2, vector<4xf32>) -> () // alone: `StorageImageWriteWithoutFormat`
    %0 = spirv.ImageTexelPointer %p, %i2, @n0 : (!spirv.ptr<!bytes, UniformConstant>, !i2, i32) -> !spirv.ptr<i32, Image> // alone: must have the format
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Inference gives an image with no format its capability.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  !plain = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>
  spirv.func @f(%plain: !plain, %at: vector<2xi32>) "None" {
    %0 = "spirv.ImageRead"(%plain, %at, none) : (!plain, vector<2xi32>) -> vector<4xf32>
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Tiles.
// target: vulkan1.3
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, TileImageColorReadAccessEXT, TileShadingQCOM], [SPV_EXT_shader_tile_image, SPV_QCOM_tile_shading]> {
  !tile = !spirv.ptr<!spirv.image<f32, TileImageDataEXT, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, TileImageEXT>
  !flat = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>
  !deep = !spirv.image<f32, Dim3D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>
  spirv.GlobalVariable @first {location = 0 : i32} : !tile
  spirv.GlobalVariable @x {location = 1 : i32} : !spirv.ptr<!flat, TileImageEXT> // alone: must be a tile image
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!deep, TileAttachmentQCOM> // alone: must be a `2D` image
  spirv.GlobalVariable @x : !spirv.ptr<!flat, TileAttachmentQCOM> // alone: must have a `DescriptorSet`
  spirv.GlobalVariable @x : !spirv.ptr<!flat, UniformConstant> // alone: must have a `DescriptorSet`
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main, @first
  spirv.ExecutionMode @main "OriginUpperLeft"
  spirv.GlobalVariable @x : !tile // +
  spirv.EntryPoint "Fragment" @main as "other", @x // alone: must have a `Location`
  spirv.GlobalVariable @x {location = 0 : i32} : !tile // +
  spirv.EntryPoint "Fragment" @main as "other", @first, @x // alone: has `Location` 0
}

// -----
// What OpenCL reads from an image.
// target: opencl2.2
spirv.module Physical64 OpenCL {
  !colour = !spirv.image<!spirv.void, Dim2D, NoDepth, NonArrayed, SingleSampled, SamplerUnknown, Unknown, ReadOnly>
  !depth = !spirv.image<!spirv.void, Dim2D, IsDepth, NonArrayed, SingleSampled, SamplerUnknown, Unknown, ReadOnly>
  spirv.func @f(%colour: !colour, %depth: !depth, %at: vector<2xi32>) "None" {
    %z = "spirv.ImageRead"(%depth, %at, none) : (!depth, vector<2xi32>) -> f32
    %0 = "spirv.ImageRead"(%depth, %at, none) : (!depth, vector<2xi32>) -> vector<4xf32> // alone: must be one float
    %0 = "spirv.ImageRead"(%colour, %at, none) : (!colour, vector<2xi32>) -> vector<2xf32> // alone: must have 4 components
    %0 = spirv.KHR.ReadClock <Invocation> : () -> i64 // alone: `Device` in OpenCL
    spirv.Return
  }
}

// -----
// Qualcomm's image processing.
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage, TextureSampleWeightedQCOM, TextureBlockMatchQCOM, TextureBlockMatch2QCOM, ImageGatherLinearQCOM], [SPV_QCOM_image_processing, SPV_QCOM_image_processing2, SPV_QCOM_image_processing3]> {
  !s = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
  !p = !spirv.ptr<!s, UniformConstant>
  !f2 = vector<2xf32>
  !f4 = vector<4xf32>
  !i2 = vector<2xi32>
  @n0 = spirv.Constant 0 : i32
  @n2 = spirv.Constant 2 : i32
  @n9 = spirv.Constant 9 : i32
  spirv.GlobalVariable @plain : !p
  spirv.GlobalVariable @blocks {block_match_texture_qcom} : !p
  spirv.func @f(%f2: !f2, %i2: !i2) "None" {
    %p = spirv.mlir.addressof @plain : !p
    %plain = spirv.Load "UniformConstant" %p : !s
    %b = spirv.mlir.addressof @blocks : !p
    %blocks = spirv.Load "UniformConstant" %b : !s
    %sum = spirv.QCOM.ImageBlockMatchSAD %blocks, %i2, %blocks, %i2, %i2 : (!s, !i2, !s, !i2, !i2) -> !f4
    %0 = spirv.QCOM.ImageBlockMatchSAD %blocks, %i2, %plain, %i2, %i2 : (!s, !i2, !s, !i2, !i2) -> !f4 // alone: `plain` must be a `BlockMatchTextureQCOM`
    %0 = spirv.QCOM.ImageSampleWeighted %plain, %f2, %plain : (!s, !f2, !s) -> !f4 // alone: must be a `WeightTextureQCOM`
    %0 = "spirv.ImageGather"(%blocks, %f2, @n0, none) : (!s, !f2, i32) -> !f4 // alone: `blocks` can't be a `BlockMatchTextureQCOM`
    %0 = "spirv.QCOM.ImageGather"(%plain, %f2, @n0, @n9, none) : (!s, !f2, i32, i32) -> !f4 // alone: must be a `GatherModes`
    %0 = "spirv.QCOM.ImageGather"(%plain, %f2, @n0, @n2, none) : (!s, !f2, i32, i32) -> !f4 // alone: `ImageGatherExtendedModesQCOM`
    spirv.Return
  }
}
