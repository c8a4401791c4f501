// What Vulkan adds: resources, layouts, locations and built-ins.

// A buffer that is no block.
// target: vulkan1.1
!plain = !spirv.struct<(i32 [0])>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!plain, StorageBuffer> // error: must be a `Block`
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A number among the handles.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<i32, UniformConstant> // error: must be an image or other handle
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A resource that is used and not bound.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  !block = !spirv.struct<(i32 [0]), Block>
  spirv.GlobalVariable @x : !spirv.ptr<!block, Uniform> // error: must have a `DescriptorSet` and a `Binding`
  spirv.func @main() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<!block, Uniform>
    %x0 = spirv.Load "Uniform" %x : !block
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A binding on private memory.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<i32, Private> // error: `DescriptorSet` is only for a buffer // error: `Binding` is only for a buffer
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Two push constant blocks.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  !block = !spirv.struct<(i32 [0]), Block>
  spirv.GlobalVariable @a : !spirv.ptr<!block, PushConstant>
  spirv.GlobalVariable @b : !spirv.ptr<!block, PushConstant>
  spirv.func @main() "None" {
    %a = spirv.mlir.addressof @a : !spirv.ptr<!block, PushConstant>
    %a0 = spirv.Load "PushConstant" %a : !block
    %b = spirv.mlir.addressof @b : !spirv.ptr<!block, PushConstant>
    %b0 = spirv.Load "PushConstant" %b : !block
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main // error: only one `PushConstant`
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Workgroup memory that starts at 1.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  @one = spirv.Constant 1 : i32
  spirv.GlobalVariable @x initializer(@one) : !spirv.ptr<i32, Workgroup> // error: must be null
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A store to a uniform block.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  !block = !spirv.struct<(i32 [0]), Block>
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!block, Uniform>
  spirv.func @main() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<!block, Uniform>
    %i = spirv.Constant 0 : i32
    %0 = spirv.AccessChain %x[%i] : !spirv.ptr<!block, Uniform>, i32 -> !spirv.ptr<i32, Uniform>
    spirv.Store "Uniform" %0, %i : i32 // error: which is read-only
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A handle in a struct.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.struct<(!spirv.sampler)>, Private> // error: can't be or hold an image
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Counting the bits of a long integer.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    %i = spirv.Constant 1 : i64
    %0 = spirv.BitCount %i : i64 // error: must have 32-bit integers
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// An image that does not say how it is used.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, SamplerUnknown, Unknown>, UniformConstant> // error: whether it is used with a sampler
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A runtime array in the middle.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0], i32 [16]), Block>, StorageBuffer> // error: must end a block
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A packed buffer.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!spirv.struct<(f32 [0], vector<3xf32> [4], !spirv.array<3 x f32, stride=4> [16], !spirv.matrix<2 x vector<2xf32>> [32, ColMajor, MatrixStride=8]), Block>, StorageBuffer>
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Vulkan 1.0 aligns a whole vector.
// target: vulkan1.0
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!spirv.struct<(f32 [0], vector<3xf32> [4]), Block>, Uniform> // error: member 1 is at 4, and must be aligned to 16
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A vector across a boundary.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!spirv.struct<(f32 [0], vector<3xf32> [8]), Block>, StorageBuffer> // error: crosses a 16-byte boundary
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A vector that crosses one only in a later element.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.array<2 x !spirv.struct<(vector<3xf32> [0])>, stride=12> [0]), Block>, StorageBuffer> // error: crosses a 16-byte boundary
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// No offset.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!spirv.struct<(f32), Block>, StorageBuffer> // error: member 0 must have an `Offset`
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Members that overlap.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!spirv.struct<(vector<2xf32> [0], f32 [4]), Block>, StorageBuffer> // error: the one before ends at 8
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// No stride.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.array<2 x f32> [0]), Block>, StorageBuffer> // error: must have an `ArrayStride`
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A uniform array needs a wider stride.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.array<2 x f32, stride=4> [0]), Block>, Uniform> // error: must be a multiple of 16
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A matrix with no layout.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.matrix<2 x vector<2xf32>> [0]), Block>, StorageBuffer> // error: must have a `MatrixStride`
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Columns that overlap.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.matrix<2 x vector<4xf32>> [0, ColMajor, MatrixStride=8]), Block>, StorageBuffer> // error: its `MatrixStride` is 8
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A stride in workgroup memory.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.array<2 x f32, stride=4>, Workgroup> // error: can't have offsets, strides or blocks
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// An input with no location.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a : !spirv.ptr<f32, Input> // error: must have a `Location`
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @a
}

// -----
// Two inputs in the components of one location.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a {location = 0 : i32} : !spirv.ptr<vector<2xf32>, Input>
  spirv.GlobalVariable @b {location = 0 : i32, component = 2 : i32} : !spirv.ptr<f32, Input>
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @a, @b
}

// -----
// An input inside an array.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a {location = 0 : i32} : !spirv.ptr<!spirv.array<3 x f32>, Input>
  spirv.GlobalVariable @b {location = 2 : i32} : !spirv.ptr<f32, Input> // error: has `Location` 2
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @a, @b
}

// -----
// Components that spill over.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a {location = 0 : i32, component = 3 : i32} : !spirv.ptr<vector<2xf32>, Input> // error: leaves too little of the location
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @a
}

// -----
// An integer that is interpolated.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a {location = 0 : i32} : !spirv.ptr<i32, Input> // error: must be `Flat`
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main, @a
  spirv.ExecutionMode @main "OriginUpperLeft"
}

// -----
// Interpolation before there is anything to interpolate.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a {location = 0 : i32, flat} : !spirv.ptr<f32, Input> // error: is not for an input of `Vertex`
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @a
}

// -----
// A built-in with a location.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a built_in("VertexIndex") {location = 0 : i32} : !spirv.ptr<i32, Input> // error: a built-in can't have a `Location`
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @a
}

// -----
// A built-in of the wrong type.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a built_in("GlobalInvocationId") : !spirv.ptr<i32, Input> // error: must be `vector<3xi32>`
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @a
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A built-in twice.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a built_in("VertexIndex") : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @b built_in("VertexIndex") : !spirv.ptr<i32, Input>
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @a, @b // error: `VertexIndex` only once
}

// -----
// A built-in of another stage.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x built_in("FragCoord") : !spirv.ptr<vector<4xf32>, Input>
  spirv.func @main() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<vector<4xf32>, Input>
    %x0 = spirv.Load "Input" %x : vector<4xf32> // error: `FragCoord` is not an input of `GLCompute`
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @x
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
