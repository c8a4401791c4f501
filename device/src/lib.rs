//! Spirula's buffers and launches, on Vulkan and on the CPU.
