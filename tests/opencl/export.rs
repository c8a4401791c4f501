//! An exported kernel, called as the manual says by a host that knows only OpenCL.

use opencl3::command_queue::CommandQueue;
use opencl3::kernel::{ExecuteKernel, Kernel};
use opencl3::memory::{Buffer, CL_MEM_COPY_HOST_PTR};
use opencl3::{context::Context, device, program::Program, types::CL_BLOCKING};
use spirula::prelude::{Target, global_id, kernel, op};
use spirula::spirv::{ExecutionMode, SetExecutionMode};
use spirula_tests::judges;

#[op(name = "acme.Scale", traits(Pure))]
fn scale(a: f32, x: f32) -> f32 {
    a.abs() * x
}

#[kernel(workgroup_size = 4)]
fn saxpy(a: f32, x: &[f32], y: &mut [f32]) {
    let i = global_id().x as usize;
    y[i] += scale(a, x[i]);
}

#[kernel(fast_math)]
fn loose(#[each] x: &mut f32) {
    *x = *x * *x + 1.0;
}

#[test]
#[ignore = "needs an OpenCL driver"]
fn opencl_passes_buffers_and_then_values_and_lengths() -> Result<(), Box<dyn std::error::Error>> {
    let context = Context::from_device(&device::Device::new(device::get_all_devices(device::CL_DEVICE_TYPE_ALL)?[0]))?;
    let queue = CommandQueue::create_default_with_properties(&context, 0, 0)?;
    let program = Program::create_and_build_from_il(&context, &judges::bytes(&saxpy::spirv(&Target::OPENCL_3_0)?), "")?;
    let mut x = [1f32, 2.0, 3.0, 4.0];
    let mut y = [10f32; 4];
    // SAFETY: each pointer leads to four floats, and the arguments are those of the kernel.
    unsafe {
        let on_device =
            |values: &mut [f32]| Buffer::<f32>::create(&context, CL_MEM_COPY_HOST_PTR, 4, values.as_mut_ptr().cast());
        let xs = on_device(&mut x)?;
        let ys = on_device(&mut y)?;
        let kernel = Kernel::create(&program, "saxpy")?;
        let mut call = ExecuteKernel::new(&kernel);
        call.set_arg(&xs).set_arg(&ys).set_arg(&-2f32).set_arg(&4u32).set_arg(&3u32);
        call.set_global_work_size(4).set_local_work_size(4).enqueue_nd_range(&queue)?;
        queue.enqueue_read_buffer(&ys, CL_BLOCKING, 0, &mut y, &[])?;
    }
    assert_eq!(y, [12.0, 14.0, 16.0, 10.0]);
    Ok(())
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_each_preset() -> Result<(), spirula::Error> {
    for environment in ["opencl1.2", "opencl2.0", "opencl2.1", "opencl2.2"] {
        judges::spirv_val(&saxpy::spirv(&environment.parse()?)?, environment);
    }
    Ok(())
}

#[test]
fn only_fast_math_allows_contraction() -> Result<(), spirula::Error> {
    let is_strict = [saxpy::module, loose::module].map(|module| {
        let module = module(&Target::OPENCL_1_2).unwrap();
        module.ops::<SetExecutionMode>().any(|op| op.mode(&module) == ExecutionMode::ContractionOff)
    });
    assert_eq!(is_strict, [true, false]);
    Ok(())
}
