//! From a [`Draw`] and its targets to a command.

use std::ops::Range;
use std::sync::Arc;

use spirula_compiler::{Share, check_limit};
use spirula_hal::{Dispatch, DrawCall, Handle, Indices};
use spirula_runtime::{Error, Misuse};

use super::rehearsal::{self, Vertices};
use super::{Draw, Targets, targets};
use crate::bind::{BoundArguments, bind};
use crate::device::Device;
use crate::panics::{Footprint, Usage};
use crate::parameter::Argument;
use crate::pipelines::{Prepared, PreparedDraw};
use crate::raw_slice::RawSlice;
use crate::sequence::Command;
use crate::shared::Shared;

/// A draw that has passed every check, and can run any number of times.
struct Checked {
    prepared: Arc<PreparedDraw>,
    bound: [BoundArguments; 2],
    /// The vertex shader's arguments again, if it is rehearsed.
    rehearsed: Option<BoundArguments>,
    footprint: Footprint,
    targets: Vec<Handle>,
    extent: [u32; 2],
    indices: Option<RawSlice>,
    vertices: Range<u32>,
    instances: Range<u32>,
}

impl Device {
    /// Queues `draw` over what `targets` hold, in order with launches. y is up in clip space, and depth is 0 to 1.
    ///
    /// # Errors
    ///
    /// The device is not a Vulkan one, a shader can't be compiled, the targets don't suit the fragment shader, or a
    /// range is beyond its buffer. A panic in a shader comes later, from reading a target or from [`wait`](Self::wait).
    pub fn draw(&self, targets: impl Targets, draw: Draw<'_>) -> Result<(), Error> {
        self.shared.rasterizer()?;
        let images = targets::ordered(self, &targets, &draw.shaders[1].kernel, draw.settings)?;
        let shaders = draw.shaders.each_ref().map(|shader| &shader.kernel);
        let formats = images.iter().map(|image| image.format).collect();
        let pipelines = self.pipelines.suited_to(draw.shaders.iter().flat_map(|shader| &shader.arguments));
        let prepared = pipelines.for_draw(&self.shared, shaders, draw.settings, formats)?;
        let [vertex, fragment] = [0, 1].map(|stage| {
            let interface = &prepared.interfaces[stage];
            let arguments = &draw.shaders[stage].arguments;
            if arguments.iter().flat_map(Argument::resources).any(|read| images.iter().any(|target| read.is(target))) {
                return Err(
                    Misuse::Conflict.error(format!("`{}` is given a texture that is being drawn to", interface.name))
                );
            }
            bind(self, interface, prepared.tables[stage].as_ref(), arguments, &Default::default())
        });
        let mut bound = [vertex?, fragment?];
        let rehearse = |it: &Prepared| {
            bind(self, &it.interface, it.tables.as_ref(), &draw.shaders[0].arguments, &Default::default())
        };
        let rehearsed = prepared.rehearsal.as_ref().map(rehearse).transpose()?;
        // A panic in either stage spoils all that the draw writes.
        let mut footprint = Footprint::default();
        images.iter().for_each(|image| footprint.add(&image.taints, Usage::Change));
        bound.iter_mut().for_each(|bound| footprint.append(&mut bound.footprint));

        let mut per_vertex = draw.shaders[0].shortest(Share::Vertex);
        if let Some(indices) = draw.indices {
            indices.check_device(&self.shared, || "the buffer of indices".into())?;
            footprint = indices.read_in(footprint);
            per_vertex = Some(("indices", indices.locate()?.1.len));
        }
        let Some(vertices) = draw.vertices.or(per_vertex.map(|(_, len)| 0..len)) else {
            return Err(Misuse::Other.error("no buffer of this draw says how many vertices it has; call `vertices`"));
        };
        let per_instance = draw.shaders[0].shortest(Share::Instance);
        let instances = draw.instances.unwrap_or(0..per_instance.map_or(1, |(_, len)| len));
        let checked = Checked {
            prepared,
            bound,
            rehearsed,
            footprint,
            targets: images.iter().map(|image| image.object.clone()).collect(),
            extent: [0, 1].map(|axis| images[0].size.extent(0)[axis] as u32),
            indices: draw.indices.cloned(),
            vertices: within(vertices, per_vertex, "vertices")?,
            instances: within(instances, per_instance, "instances")?,
        };
        if checked.vertices.is_empty() || checked.instances.is_empty() {
            return Ok(());
        }
        self.shared.queue(Command::Graphics(Box::new(move |device| checked.run(device))))
    }
}

/// `range`, if it lies within the shortest `buffer` that it indexes.
fn within(range: Range<usize>, buffer: Option<(&str, usize)>, what: &str) -> Result<Range<u32>, Error> {
    if range.start > range.end {
        return Err(Misuse::OutOfRange.error(format!("the {what} of a draw are {range:?}, which starts after its end")));
    }
    if let Some((name, len)) = buffer {
        check_limit(range.end as u64, len as u64, || format!("{what} for the buffer `{name}`"))?;
    }
    check_limit(range.end as u64, u32::MAX, || format!("{what} in a draw"))
        .map(|()| range.start as u32..range.end as u32)
}

impl Checked {
    fn run(&self, device: &Shared) -> Result<(), Error> {
        let PreparedDraw { pipeline, interfaces, .. } = &*self.prepared;
        let queued = device.reports.panics.queue(self.footprint.clone());
        let readers =
            interfaces.each_ref().map(|interface| device.reports.reader(interface.name, interface, &queued, None));
        let timer = device.timer(interfaces[1].name);
        let stages = [0, 1].map(|stage| Dispatch {
            timer: timer.as_ref(),
            ..self.bound[stage].dispatch(pipeline, readers[stage].as_ref())
        });
        let indices = self.indices.as_ref().map(RawSlice::locate).transpose()?;
        let indices = indices.map(|(start, extent)| Indices { start, element_size: extent.element_size });
        if let Some((kernel, bound)) = self.prepared.rehearsal.as_ref().zip(self.rehearsed.as_ref()) {
            let reader = device.reports.reader(kernel.interface.name, &kernel.interface, &queued, None);
            let vertices = Vertices { indices, vertices: self.vertices.clone(), instances: self.instances.clone() };
            rehearsal::run(device, kernel, bound, reader.as_ref(), vertices)?;
        }
        device.rasterizer()?.draw(&DrawCall {
            stages,
            targets: &self.targets,
            extent: self.extent,
            indices,
            vertices: self.vertices.clone(),
            instances: self.instances.clone(),
        })
    }
}
