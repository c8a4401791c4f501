//! The executor's images: plain memory that holds each level as it travels, and the ops that reach it.

mod sampling;
mod texel;

use glam::{Vec3, Vec4};
use spirula_compiler::handle::{Channels, Dimension, Format};
use spirula_hal::{
    Address, BoundHandle, Filter, FormatFeatures, Handle, ImageLimits, Images, SamplerState, TextureSize,
};
use spirula_runtime::Error;

use self::sampling::Sampling;
use crate::mask::Mask;
use crate::memory::Words;
use crate::registers::{Register, Registers};

/// Those of a large GPU.
const LIMITS: ImageLimits = ImageLimits {
    edge_2d: 16_384,
    edge_3d: 2048,
    edge_cube: 16_384,
    layers: 2048,
    textures: 128,
    storage_textures: 128,
    samplers: 128,
};

struct Image {
    format: Format,
    size: TextureSize,
    levels: Vec<Level>,
}

struct Level {
    extent: [usize; 3],
    texels: Words,
}

/// The bits of each channel, as a kernel has them.
type Texel = [u32; 4];

impl Image {
    /// Where a texel starts, if it exists.
    fn locate(&self, level: usize, [x, y, z]: [usize; 3]) -> Option<(&Words, usize)> {
        let &Level { extent: [width, height, depth], ref texels } = self.levels.get(level)?;
        (x < width && y < height && z < depth).then(|| (texels, ((z * height + y) * width + x) * self.format.bytes()))
    }

    fn load(&self, level: usize, position: [usize; 3]) -> Texel {
        let mut bytes = [0; 16];
        if let Some((texels, start)) = self.locate(level, position) {
            texels.read(start, &mut bytes[..self.format.bytes()]);
        }
        texel::decode(self.format, &bytes)
    }

    fn store(&self, level: usize, position: [usize; 3], texel: Texel) {
        if let Some((texels, start)) = self.locate(level, position) {
            texels.write(start, &texel::encode(self.format, texel)[..self.format.bytes()]);
        }
    }

    fn level_bytes(&self, level: usize) -> Vec<u8> {
        vec![0; self.size.texels(level) * self.format.bytes()]
    }
}

/// Makes images in the memory of the host.
pub(crate) struct HostImages;

impl Images for HostImages {
    fn limits(&self) -> &ImageLimits {
        &LIMITS
    }

    fn format_features(&self, format: Format) -> FormatFeatures {
        let filters = matches!(format.channels(), Channels::Float | Channels::Depth);
        FormatFeatures { filters, stores: true, downsamples: true, ..FormatFeatures::default() }
    }

    fn image(&self, format: Format, size: TextureSize) -> Result<Handle, Error> {
        let level = |level| {
            Ok(Level { extent: size.extent(level), texels: Words::zeroed(size.texels(level) * format.bytes())? })
        };
        Ok(Handle::new(Image { format, size, levels: (0..size.levels()).map(level).collect::<Result<_, Error>>()? }))
    }

    fn sampler(&self, state: SamplerState) -> Result<Handle, Error> {
        Ok(Handle::new(state))
    }

    fn copy_in(&self, from: Address<'_>, image: &Handle, level: usize) -> Result<(), Error> {
        let image = image.get::<Image>();
        let mut bytes = image.level_bytes(level);
        from.memory.get::<Words>().read(from.offset, &mut bytes);
        image.levels[level].texels.write(0, &bytes);
        Ok(())
    }

    fn copy_out(&self, image: &Handle, level: usize, to: Address<'_>) -> Result<(), Error> {
        let image = image.get::<Image>();
        let mut bytes = image.level_bytes(level);
        image.levels[level].texels.read(0, &mut bytes);
        to.memory.get::<Words>().write(to.offset, &bytes);
        Ok(())
    }

    fn downsample(&self, image: &Handle, level: usize) -> Result<(), Error> {
        let image = image.get::<Image>();
        let filter = if image.format.channels() == Channels::Float { Filter::Linear } else { Filter::Nearest };
        let sampling =
            Sampling { image, state: SamplerState::new(filter), depth: 0.0, offset: Vec3::ZERO, gathered: None };
        let [width, height, depth] = image.size.extent(level);
        let extent = Vec3::new(width as f32, height as f32, depth as f32);
        for index in 0..image.size.texels(level) {
            let position = [index % width, index / width % height, index / width / height];
            let centre = (Vec3::from(position.map(|it| it as f32)) + 0.5) / extent;
            let texel = sampling.in_layer(level - 1, filter, centre, position[2]);
            image.store(level, position, texel.to_array().map(f32::to_bits));
        }
        Ok(())
    }
}

/// One op on an image, with the registers of its operands.
pub(crate) struct Access {
    pub(crate) operation: Operation,
    /// The binding of the image.
    pub(crate) image: u32,
    pub(crate) coordinate: Vec<Register>,
    /// The level, the gradient along x and then along y, or the texel to store.
    pub(crate) operand: Vec<Register>,
    /// What a sampling adds to the position of each texel.
    pub(crate) offset: Vec<Register>,
    pub(crate) results: Vec<Register>,
}

#[derive(Clone, Copy)]
pub(crate) enum Operation {
    /// With the sampler at this binding, the depth to compare if that compares, and the channel if this is a gather.
    Sample {
        sampler: u32,
        depth: Option<Register>,
        gathered: Option<u8>,
    },
    Load,
    Store,
    Size,
    Levels,
}

impl Access {
    pub(crate) fn run(&self, handles: &[BoundHandle], registers: &mut Registers, mask: &Mask) {
        let bound = |binding| &handles.iter().find(|it| it.binding == binding).expect("each handle is bound").object;
        let image = &**bound(self.image).get::<Image>();
        for lane in mask.lanes() {
            let words = |from: &[Register]| -> Texel {
                std::array::from_fn(|index| from.get(index).map_or(0, |&it| registers.get(it, lane) as u32))
            };
            let floats = |from| Vec4::from(words(from).map(f32::from_bits));
            let [x, y, z, _] = words(&self.coordinate).map(|word| word as usize);
            let operand = words(&self.operand);
            let result = match self.operation {
                Operation::Sample { sampler, depth, gathered } => {
                    let depth = floats(depth.as_slice()).x;
                    let coordinate = floats(&self.coordinate);
                    let state = **bound(sampler).get::<SamplerState>();
                    let offset = Vec4::from(words(&self.offset).map(|it| it as i32 as f32)).truncate();
                    let sampling = Sampling { image, state, depth, offset, gathered: gathered.map(usize::from) };
                    let level = match self.operand.split_at(self.operand.len() / 2) {
                        ([], level) => floats(level).x,
                        (across, down) => {
                            sampling.level_for(coordinate, [across, down].map(|it| floats(it).truncate()))
                        }
                    };
                    sampling.at(coordinate, level).to_array().map(f32::to_bits)
                }
                Operation::Load => image.load(operand[0] as usize, [x, y, z]),
                Operation::Store => {
                    image.store(0, [x, y, z], operand);
                    operand
                }
                Operation::Size => {
                    let [width, height, last] = image.size.extent(operand[0] as usize).map(|edge| edge as u32);
                    let are_cubes = image.size.dimension() == Dimension::CubeArray;
                    [width, height, if are_cubes && self.operand.len() == 1 { last / 6 } else { last }, 0]
                }
                Operation::Levels => [image.levels.len() as u32; 4],
            };
            self.results.iter().zip(result).for_each(|(&register, bits)| registers.set(register, lane, bits.into()));
        }
    }
}
