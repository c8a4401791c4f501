//! A renderer in plain `ash`, which knows nothing of Spirula. It runs a scene with the SPIR-V that it is given.
//!
//! All that it makes belongs to the `Gpu`, and lives until the scene has run. Each command buffer runs to its end
//! before the next is recorded, and every image stays in the general layout.

mod acceleration;
mod buffers;
mod compute;
mod descriptors;
mod gpu;
mod images;
mod pipeline;
mod raster;
mod rays;
mod scene;

pub use gpu::Gpu;
pub use scene::*;

use ash::vk;

impl Gpu {
    /// Runs the passes, and gives the numbers of what each wrote: its storage images and buffers, then its target.
    ///
    /// A draw takes the next shaders up to a fragment shader, a dispatch takes one, and a trace takes the rest.
    pub fn run(&self, passes: &[Pass], mut shaders: &[Shader]) -> Vec<Vec<f32>> {
        let mut last_target = None;
        for pass in passes {
            let count = match pass.work {
                Work::Draw(_) => 1 + shaders.iter().take_while(|it| it.stage != vk::ShaderStageFlags::FRAGMENT).count(),
                Work::Dispatch(_) => 1,
                Work::Trace(_) => shaders.len(),
            };
            let own = shaders.split_off(..count).expect("the pass has its shaders");
            let layout = self.layout(pass, last_target);
            self.with_stages(own, &pass.spec_constants, |stages| match &pass.work {
                Work::Draw(draw) => last_target = Some(self.draw(draw, &layout, stages)),
                Work::Dispatch(workgroups) => self.dispatch(*workgroups, &layout, stages[0]),
                Work::Trace(table) => self.trace(table, &layout, stages),
            });
        }
        let outputs = self.outputs.take().iter().map(|output| self.read(output)).collect();
        self.destroy_objects();
        self.assert_silence();
        outputs
    }

    fn read(&self, output: &Output) -> Vec<f32> {
        match output {
            Output::Buffer(buffer) => self.words_of(buffer).into_iter().map(f32::from_bits).collect(),
            Output::Image(image) => self.numbers_of(image),
        }
    }
}

/// Something that shaders write.
enum Output {
    Buffer(buffers::Buffer),
    Image(images::Image),
}
