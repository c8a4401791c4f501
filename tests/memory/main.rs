//! Types in buffers, arguments and workgroup memory, on the CPU executor and on Vulkan.
