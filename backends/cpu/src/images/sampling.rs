//! Filtering, by the formulas of Vulkan's chapter on image operations. A GPU rounds its weights; this doesn't.

use glam::{Vec2, Vec3, Vec4};
use spirula_compiler::handle::Dimension;
use spirula_hal::{Compare, Filter, SamplerState, Wrap};

use super::Image;

/// For each face of a cube, the directions to its centre, to its right and to its bottom.
const FACES: [[Vec3; 3]; 6] = [
    [Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::NEG_X, Vec3::Z, Vec3::NEG_Y],
    [Vec3::Y, Vec3::X, Vec3::Z],
    [Vec3::NEG_Y, Vec3::X, Vec3::NEG_Z],
    [Vec3::Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::NEG_Z, Vec3::NEG_X, Vec3::NEG_Y],
];

pub(super) struct Sampling<'a> {
    pub(super) image: &'a Image,
    pub(super) state: SamplerState,
    /// What a sampler that compares tests against each texel.
    pub(super) depth: f32,
    /// In texels.
    pub(super) offset: Vec3,
    /// The channel to gather, in the place of blending.
    pub(super) gathered: Option<usize>,
}

impl Sampling<'_> {
    /// The value at a coordinate that ends with its layer, if the image has layers.
    pub(super) fn at(&self, coordinate: Vec4, level: f32) -> Vec4 {
        if self.gathered.is_some() {
            return self.in_level(0, Filter::Linear, coordinate);
        }
        let sampler = self.state;
        let last = self.image.levels.len() - 1;
        let filter = if level > 0.0 { sampler.minify } else { sampler.magnify };
        let level = level.max(0.0).min(last as f32);
        let in_level = |level: f32| self.in_level(level as usize, filter, coordinate);
        match sampler.between_levels {
            Filter::Linear if level.fract() > 0.0 => in_level(level).lerp(in_level(level + 1.0), level.fract()),
            _ => in_level((level + 0.5).ceil() - 1.0),
        }
    }

    /// The level at which a step along either gradient is at most one texel.
    pub(super) fn level_for(&self, coordinate: Vec4, gradients: [Vec3; 2]) -> f32 {
        let extent = Vec3::from(self.image.size.extent(0).map(|edge| edge as f32));
        let [across, down] = gradients.map(|mut gradient| {
            if self.image.size.dimension().is_cube() {
                let direction = coordinate.truncate();
                let [centre, right, bottom] = FACES[face_of(direction)];
                let major = direction.dot(centre);
                let slope = |axis| gradient.dot(axis) * major - direction.dot(axis) * gradient.dot(centre);
                gradient = Vec3::new(slope(right), slope(bottom), 0.0) / (2.0 * major * major);
            }
            (gradient * extent).length()
        });
        across.max(down).log2()
    }

    fn in_level(&self, level: usize, filter: Filter, coordinate: Vec4) -> Vec4 {
        let dimension = self.image.size.dimension();
        let layers = self.image.size.extent(0)[2];
        let layer = |index: f32, count: usize| (index.round_ties_even() as usize).min(count - 1);
        if !dimension.is_cube() {
            return self.in_layer(level, filter, coordinate.truncate(), layer(coordinate.z, layers));
        }
        let first_face = 6 * layer(coordinate.w, layers / 6);
        let edge = self.image.levels[level].extent[0] as f32;
        let (face, point) = project(coordinate.truncate());
        self.combine(filter, (point * edge).extend(0.0), 2, |[x, y, _]| {
            // A texel beyond the edge is the nearest of the face that lies there.
            let [centre, right, bottom] = FACES[face];
            let offset = (Vec2::new(x as f32, y as f32) + 0.5) / edge * 2.0 - 1.0;
            let is_beyond = filter == Filter::Linear && offset.abs().max_element() > 1.0;
            let (face, point) = match is_beyond {
                true => project(centre + right * offset.x + bottom * offset.y),
                false => (face, offset * 0.5 + 0.5),
            };
            let [x, y] = (point * edge).min(Vec2::splat(edge - 1.0)).to_array().map(|it| it as usize);
            self.texel(level, [x, y, first_face + face])
        })
    }

    /// A 3-D image has no layers, and the others ignore the point's z.
    pub(super) fn in_layer(&self, level: usize, filter: Filter, point: Vec3, layer: usize) -> Vec4 {
        let extent = self.image.levels[level].extent;
        let axes = if self.image.size.dimension() == Dimension::D3 { 3 } else { 2 };
        self.combine(filter, point * Vec3::from(extent.map(|edge| edge as f32)) + self.offset, axes, |position| {
            let along = |axis: usize| wrapped(position[axis], extent[axis] as i64, self.state.wrap[axis]);
            self.texel(level, [along(0), along(1), if axes == 3 { along(2) } else { layer }])
        })
    }

    fn combine(&self, filter: Filter, point: Vec3, axes: usize, texel: impl Fn([i64; 3]) -> Vec4) -> Vec4 {
        let Some(channel) = self.gathered else { return blend(filter, point, axes, texel) };
        let [x, y, _] = (point - 0.5).floor().to_array().map(|it| it as i64);
        let corner = |[right, down]: [i64; 2]| texel([x.saturating_add(right), y.saturating_add(down), 0])[channel];
        [[0, 1], [1, 1], [1, 0], [0, 0]].map(corner).into()
    }

    fn texel(&self, level: usize, position: [usize; 3]) -> Vec4 {
        let texel = Vec4::from(self.image.load(level, position).map(f32::from_bits));
        let new = self.depth;
        let stored = texel.x;
        let passes = match self.state.compare {
            None => return texel,
            Some(Compare::Never) => false,
            Some(Compare::Less) => new < stored,
            Some(Compare::Equal) => new == stored,
            Some(Compare::LessEqual) => new <= stored,
            Some(Compare::Greater) => new > stored,
            Some(Compare::NotEqual) => new != stored,
            Some(Compare::GreaterEqual) => new >= stored,
            Some(Compare::Always) => true,
        };
        Vec4::splat(passes.into())
    }
}

/// The value at `point`, which counts texels along the first `axes`.
fn blend(filter: Filter, point: Vec3, axes: usize, texel: impl Fn([i64; 3]) -> Vec4) -> Vec4 {
    let whole = |point: Vec3| point.floor().to_array().map(|it| it as i64);
    if filter == Filter::Nearest {
        return texel(whole(point));
    }
    let low = point - 0.5;
    let weights = (point - 0.5).fract_gl();
    let corners = (0..1 << axes).filter_map(|corner: usize| {
        let mut position = whole(low);
        let mut weight = 1.0;
        for axis in 0..axes {
            let is_high = corner >> axis & 1 == 1;
            position[axis] = position[axis].saturating_add(is_high.into());
            weight *= if is_high { weights[axis] } else { 1.0 - weights[axis] };
        }
        (weight != 0.0).then(|| texel(position) * weight)
    });
    corners.sum()
}

fn wrapped(index: i64, len: i64, wrap: Wrap) -> usize {
    (match wrap {
        Wrap::Clamp => index.clamp(0, len - 1),
        Wrap::Repeat => index.rem_euclid(len),
        Wrap::Mirror => index.rem_euclid(2 * len).min(2 * len - 1 - index.rem_euclid(2 * len)),
        other => unreachable!("the executor has no `{other:?}`"),
    }) as usize
}

/// Of equal components, z wins over y, and y over x.
fn face_of(direction: Vec3) -> usize {
    let axis = [1, 2]
        .into_iter()
        .fold(0, |best, axis| if direction[axis].abs() >= direction[best].abs() { axis } else { best });
    2 * axis + usize::from(direction[axis] < 0.0)
}

/// The face that `direction` meets, and where, from 0 to 1.
fn project(direction: Vec3) -> (usize, Vec2) {
    let face = face_of(direction);
    let [centre, right, bottom] = FACES[face].map(|axis| direction.dot(axis));
    (face, Vec2::new(right, bottom) / centre * 0.5 + 0.5)
}
