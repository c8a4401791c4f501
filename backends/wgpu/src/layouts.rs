//! The parameters of a pair of shaders, in wgpu's terms: entries of bind groups, and vertex buffers.

use spirula_compiler::handle::{Channels, Dimension, Format, HandleType};
use spirula_compiler::interface::{ExportedBinding, HandleSlot};
use spirula_compiler::{KernelParameter, Pin};
use spirula_hal::{AttributeType, VertexAttribute, VertexBuffer};
use spirula_runtime::Error;
use spirula_runtime::reflect::{Access, Resource};
use wgpu::{BindGroupLayoutEntry, BindingType, BufferBindingType, SamplerBindingType, TextureSampleType};

use crate::errors::checked;
use crate::shaders::Shader;

/// A binding, and the first parameter that is at it.
struct Bound<'a> {
    group: u32,
    entry: BindGroupLayoutEntry,
    parameter: &'a KernelParameter,
}

/// The entries of each group, up to the last that has any.
pub(crate) fn bind_groups(
    device: &wgpu::Device,
    shaders: &[Shader; 2],
) -> Result<Vec<Vec<BindGroupLayoutEntry>>, Error> {
    let mut all: Vec<Bound> = Vec::new();
    for shader in shaders {
        for own in shader.bindings() {
            own.check(device).map_err(|complaint| shader.refuse(own.parameter, &complaint))?;
            match all.iter_mut().find(|it| (it.group, it.entry.binding) == (own.group, own.entry.binding)) {
                Some(earlier) => {
                    earlier.share_with(&own).map_err(|complaint| shader.refuse(own.parameter, &complaint))?
                }
                None => all.push(own),
            }
        }
    }
    all.sort_by_key(|bound| bound.entry.binding);
    let count = all.iter().map(|bound| bound.group + 1).max().unwrap_or(0);
    Ok((0..count).map(|group| all.iter().filter(|it| it.group == group).map(|it| it.entry).collect()).collect())
}

impl Bound<'_> {
    /// Asks wgpu about this entry alone, so that a refusal has the parameter's line.
    fn check(&self, device: &wgpu::Device) -> Result<(), String> {
        let group = self.group;
        let limit = device.limits().max_bind_groups;
        if group >= limit {
            return Err(format!("is in group {group}, and the device has {limit} groups"));
        }
        let alone = wgpu::BindGroupLayoutDescriptor { label: None, entries: &[self.entry] };
        match checked(device, || Ok(device.create_bind_group_layout(&alone))) {
            Err(Error::Driver(why)) => Err(format!("can't be bound on this device: {why}")),
            _ => Ok(()),
        }
    }

    /// Has the fragment shader's `later` use this binding too, if both are pinned there or have one name.
    fn share_with(&mut self, later: &Self) -> Result<(), String> {
        let first = self.parameter;
        let second = later.parameter;
        let is_meant = first.name == second.name || first.pin != Pin::Free && second.pin != Pin::Free;
        match merged(self.entry.ty, later.entry.ty).filter(|_| is_meant) {
            Some(ty) => {
                self.entry = BindGroupLayoutEntry { ty, visibility: wgpu::ShaderStages::VERTEX_FRAGMENT, ..self.entry };
                Ok(())
            }
            None => Err(format!(
                "is at binding {} of group {}, as the vertex shader's `{}` is; move one, or pin both with one type",
                self.entry.binding, self.group, first.name
            )),
        }
    }
}

/// The type that serves two uses of one binding.
fn merged(first: BindingType, second: BindingType) -> Option<BindingType> {
    let without_filtering = |mut ty| {
        match &mut ty {
            BindingType::Texture { sample_type: TextureSampleType::Float { filterable }, .. } => *filterable = false,
            BindingType::Sampler(kind @ SamplerBindingType::Filtering) => *kind = SamplerBindingType::NonFiltering,
            _ => {}
        }
        ty
    };
    let plain = without_filtering(first);
    // A texture must be filterable if either filters it, and a sampler may filter only if both allow that.
    let is_second = (first == plain) == matches!(first, BindingType::Texture { .. });
    (plain == without_filtering(second)).then_some(if is_second { second } else { first })
}

impl Shader<'_> {
    fn bindings(&self) -> impl Iterator<Item = Bound<'_>> {
        let interface = &self.compiled.interface;
        self.compiled.module.bindings().map(move |binding| {
            let is_it = |(_, it): &(u32, &ExportedBinding)| (it.group, it.slot) == (binding.group, binding.slot);
            let (index, place) = (0..).zip(&interface.exported).find(is_it).expect("each binding has been placed");
            let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
            let ty = match (binding.resource, interface.handles.iter().position(|handle| handle.binding == index)) {
                (Resource::StorageTexture(_, access), Some(handle)) => {
                    handle_type(&interface.handles, handle, Some(access))
                }
                (_, Some(handle)) => handle_type(&interface.handles, handle, None),
                (Resource::Storage(_, access), _) => buffer(BufferBindingType::Storage { read_only: !access.writes }),
                _ => buffer(BufferBindingType::Uniform),
            };
            Bound {
                group: binding.group,
                entry: BindGroupLayoutEntry { binding: binding.slot, visibility: self.stage, ty, count: None },
                parameter: &self.kernel.parameters()[place.parameter.expect("a shader has no argument block")],
            }
        })
    }
}

fn handle_type(handles: &[HandleSlot], index: usize, access: Option<Access>) -> BindingType {
    let samples_depths =
        |it: &HandleSlot| matches!(it.ty, HandleType::Texture(_, Channels::Depth)) && it.samplers.contains(&index);
    match handles[index].ty {
        // WebGPU filters no depths, only the outcomes of comparing them.
        HandleType::Sampler if handles.iter().any(samples_depths) => {
            BindingType::Sampler(SamplerBindingType::NonFiltering)
        }
        HandleType::Sampler => BindingType::Sampler(SamplerBindingType::Filtering),
        HandleType::ComparisonSampler => BindingType::Sampler(SamplerBindingType::Comparison),
        HandleType::Texture(dimension, channels) => {
            let sample_type = match channels {
                Channels::Float => TextureSampleType::Float { filterable: !handles[index].samplers.is_empty() },
                Channels::Unsigned => TextureSampleType::Uint,
                Channels::Signed => TextureSampleType::Sint,
                Channels::Depth => TextureSampleType::Depth,
            };
            BindingType::Texture { sample_type, view_dimension: view_dimension(dimension), multisampled: false }
        }
        HandleType::Storage(dimension, format) => {
            let access = match access {
                Some(Access { reads: false, .. }) => wgpu::StorageTextureAccess::WriteOnly,
                Some(Access { writes: false, .. }) => wgpu::StorageTextureAccess::ReadOnly,
                _ => wgpu::StorageTextureAccess::ReadWrite,
            };
            BindingType::StorageTexture {
                access,
                format: texture_format(format),
                view_dimension: view_dimension(dimension),
            }
        }
        HandleType::AccelerationStructure | HandleType::Multisampled(_) | HandleType::Attachment(..) => {
            unreachable!("the compiler refuses these for WebGPU")
        }
    }
}

fn view_dimension(dimension: Dimension) -> wgpu::TextureViewDimension {
    use wgpu::TextureViewDimension as View;
    match dimension {
        Dimension::D2 => View::D2,
        Dimension::D2Array => View::D2Array,
        Dimension::D3 => View::D3,
        Dimension::Cube => View::Cube,
        Dimension::CubeArray => View::CubeArray,
    }
}

fn texture_format(format: Format) -> wgpu::TextureFormat {
    use wgpu::TextureFormat as Theirs;
    match format {
        Format::R8 => Theirs::R8Unorm,
        Format::Rg8 => Theirs::Rg8Unorm,
        Format::Rgba8 => Theirs::Rgba8Unorm,
        Format::Rgba8Srgb => Theirs::Rgba8UnormSrgb,
        Format::Rgba8Uint => Theirs::Rgba8Uint,
        Format::R16Float => Theirs::R16Float,
        Format::Rgba16Float => Theirs::Rgba16Float,
        Format::R32Float => Theirs::R32Float,
        Format::Rg32Float => Theirs::Rg32Float,
        Format::Rgba32Float => Theirs::Rgba32Float,
        Format::R32Uint => Theirs::R32Uint,
        Format::Rgba32Uint => Theirs::Rgba32Uint,
        Format::R32Sint => Theirs::R32Sint,
        Format::Rgba32Sint => Theirs::Rgba32Sint,
        Format::Depth32 => Theirs::Depth32Float,
    }
}

/// A `wgpu::VertexBufferLayout` that owns its attributes.
#[derive(Clone, Debug)]
pub(crate) struct VertexLayout {
    stride: u64,
    step_mode: wgpu::VertexStepMode,
    attributes: Vec<wgpu::VertexAttribute>,
}

impl VertexLayout {
    pub(crate) fn of(buffer: &VertexBuffer, shader: &Shader, limits: &wgpu::Limits) -> Result<Self, Error> {
        let stride = buffer.stride as u64;
        let most = limits.max_vertex_attributes;
        let complaint = if !stride.is_multiple_of(wgpu::VERTEX_ALIGNMENT) {
            format!("has {stride} bytes, and WebGPU needs a multiple of 4; pad it")
        } else if buffer.attributes.iter().any(|attribute| attribute.location >= most) {
            format!("is beyond the device's {most} attributes; read it from a slice instead")
        } else {
            let step_mode =
                if buffer.is_per_instance { wgpu::VertexStepMode::Instance } else { wgpu::VertexStepMode::Vertex };
            return Ok(Self { stride, step_mode, attributes: buffer.attributes.iter().map(attribute).collect() });
        };
        let parameter = shader.kernel.parameters().iter().find(|parameter| parameter.name == buffer.name);
        Err(shader.refuse(parameter.expect("a vertex buffer is a parameter"), &complaint))
    }

    pub(crate) fn borrowed(&self) -> wgpu::VertexBufferLayout<'_> {
        wgpu::VertexBufferLayout { array_stride: self.stride, step_mode: self.step_mode, attributes: &self.attributes }
    }
}

fn attribute(attribute: &VertexAttribute) -> wgpu::VertexAttribute {
    use wgpu::VertexFormat::*;
    // Narrow numbers never come in threes.
    let by_lanes = match attribute.ty {
        AttributeType::U8 => [Uint8, Uint8x2, Uint8x4, Uint8x4],
        AttributeType::I8 => [Sint8, Sint8x2, Sint8x4, Sint8x4],
        AttributeType::U16 => [Uint16, Uint16x2, Uint16x4, Uint16x4],
        AttributeType::I16 => [Sint16, Sint16x2, Sint16x4, Sint16x4],
        AttributeType::U32 => [Uint32, Uint32x2, Uint32x3, Uint32x4],
        AttributeType::I32 => [Sint32, Sint32x2, Sint32x3, Sint32x4],
        AttributeType::F32 => [Float32, Float32x2, Float32x3, Float32x4],
        other => unreachable!("wgpu has no attributes of `{other:?}`"),
    };
    let format = by_lanes[attribute.lanes - 1];
    let offset = attribute.offset as u64;
    wgpu::VertexAttribute { format, offset, shader_location: attribute.location }
}
