// The float mode of a Spirula kernel: no contraction, and signed zeros, infinities and NaNs where the device keeps them.

#ifdef STRICT
#define EXACT precise
#else
#define EXACT
#endif

#ifdef PRESERVE
#extension GL_EXT_spirv_intrinsics : require
// SignedZeroInfNanPreserve, as a capability and as an execution mode for 32 bits.
spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [4466], 4461, 32);
#endif
