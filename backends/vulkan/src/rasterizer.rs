//! Checks a draw against the device's limits, and queues it.

use ash::vk;
use spirula_compiler::handle::{Format, HandleType};
use spirula_compiler::interface::{Interface, ParameterPlace};
use spirula_compiler::{Compiled, check_limit};
use spirula_hal::{Backend, Dispatch, DrawCall, DrawSettings, Handle, Pipeline, Rasterizer, Timer};
use spirula_runtime::{Error, Misuse};

use crate::Vulkan;
use crate::batch::Cost;
use crate::capacity::{MAX_BINDINGS, MAX_BLOCK_BYTES};
use crate::draw_pipeline::DrawPipeline;
use crate::hazards::Access;
use crate::memory::RawBuffer;

impl Rasterizer for Vulkan {
    fn pipeline(&self, shaders: &[Compiled; 2], settings: DrawSettings, formats: &[Format]) -> Result<Pipeline, Error> {
        self.check_shaders(shaders)?;
        let colours = formats.iter().filter(|&&format| format != Format::Depth32).count();
        check_limit(colours as u64, self.graphics.device_limits.max_color_attachments, || "colour targets".into())?;
        DrawPipeline::new(&self.context, shaders, settings, formats, colours).map(Handle::new)
    }

    fn draw(&self, call: &DrawCall<'_>) -> Result<(), Error> {
        let limits = &self.graphics.device_limits;
        check_limit(call.extent[0], limits.max_framebuffer_width, || "columns in a target".into())?;
        check_limit(call.extent[1], limits.max_framebuffer_height, || "rows in a target".into())?;
        if let (timer @ Some(_), None) = (call.stages[0].timer, &self.context.clock) {
            self.wait()?;
            let vertices = call.vertices.clone();
            let instances = call.instances.clone();
            let untimed =
                DrawCall { stages: call.stages.map(|it| Dispatch { timer: None, ..it }), vertices, instances, ..*call };
            return Timer::time(timer, || self.draw(&untimed).and_then(|()| self.wait()));
        }
        let accesses = call.stages.iter().flat_map(|stage| stage.buffers).map(Access::of);
        let indices = call.indices.map(|indices| &**indices.start.memory.get::<RawBuffer>());
        let accesses = accesses.chain(indices.map(Access::reading_all));
        self.queue.record(Cost::of_draw(call), accesses, |batch| batch.draw(call)).map(drop)
    }
}

impl Vulkan {
    fn check_shaders(&self, shaders: &[Compiled; 2]) -> Result<(), Error> {
        let limits = &self.graphics.device_limits;
        let features = &self.graphics.features;
        let stores = [features.vertex_pipeline_stores_and_atomics, features.fragment_stores_and_atomics];
        if let Some((shader, _)) =
            shaders.iter().zip(stores).find(|(it, can)| *can == vk::FALSE && writes(&it.interface))
        {
            let device = &self.info.name;
            let name = shader.interface.name;
            return Err(Misuse::Unavailable
                .error(format!("{device} lets no shader of the stage of `{name}` write memory or report a panic")));
        }
        let total = |count: fn(&Interface) -> usize| shaders.iter().map(|it| count(&it.interface) as u64).sum::<u64>();
        let most = limits.max_descriptor_set_storage_buffers.min(MAX_BINDINGS / 2);
        check_limit(total(|it| it.storage_buffers().count()), most, || "buffers in a draw".into())?;
        check_limit(total(|it| it.block_size as usize), MAX_BLOCK_BYTES, || "bytes of arguments to a draw".into())?;
        if let Some(builder) = self.ray_tracing() {
            let scenes = total(|it| it.handles.iter().filter(|it| it.ty == HandleType::AccelerationStructure).count());
            check_limit(scenes, builder.limits().scenes_in_draw, || "acceleration structures in a draw".into())?;
        }
        let varyings = shaders[0].module.entry_points().map(|entry| entry.outputs.len() as u64).sum::<u64>();
        // The position and the point's size count as outputs.
        let most = limits.max_fragment_input_components.min(limits.max_vertex_output_components - 5) / 4;
        check_limit(varyings, most, || format!("locations in what `{}` passes on", shaders[0].interface.name))
    }
}

fn writes(interface: &Interface) -> bool {
    interface.panic_buffer.is_some()
        || interface.handles.iter().any(|handle| handle.is_written)
        || interface.parameters.iter().any(|slot| matches!(slot.place, ParameterPlace::Slice { writable: true, .. }))
}
