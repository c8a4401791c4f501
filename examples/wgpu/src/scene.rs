//! A scene that is a signed-distance function, which a fragment shader marches rays through.

use spirula::Error;
use spirula::graphics::WgpuShaders;
use spirula::prelude::*;

use crate::canvas::{Canvas, Matter};

#[device]
mod world {
    use spirula::prelude::*;

    const FARTHEST: f32 = 40.0;
    const TO_SUN: Vec3 = Vec3::new(-0.6, 0.64, 0.48);
    const HAZE: Vec3 = Vec3::new(0.62, 0.7, 0.8);

    /// How far the nearest surface is, and its colour.
    #[derive(Clone, Copy)]
    struct Nearest {
        distance: f32,
        colour: Vec3,
    }

    impl Nearest {
        /// Both shapes, melted together where they are within `reach` of each other.
        fn melted(self, other: Self, reach: f32) -> Self {
            let share = (0.5 + 0.5 * (self.distance - other.distance) / reach).clamp(0.0, 1.0);
            let distance = self.distance + (other.distance - self.distance) * share - reach * share * (1.0 - share);
            Self { distance, colour: self.colour.lerp(other.colour, share) }
        }
    }

    fn nearest(at: Vec3) -> Nearest {
        let ball = (at - Vec3::new(0.0, 0.95, 0.0)).length() - 0.72;
        let ring = Vec2::new(at.xz().length() - 0.95, at.y - 0.3).length() - 0.3;
        let beyond = (Mat3::from_rotation_y(0.6) * (at - Vec3::new(2.2, 0.6, -0.6))).abs() - 0.45;
        let block = beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0) - 0.15;
        let marble = (at - Vec3::new(-2.1, 0.5, 0.4)).length() - 0.5;

        let shape = |distance, colour: [f32; 3]| Nearest { distance, colour: colour.into() };
        let figure = shape(ball, [0.8, 0.12, 0.05]).melted(shape(ring, [0.9, 0.55, 0.06]), 0.6);
        let others =
            [shape(block, [0.04, 0.35, 0.4]), shape(marble, [0.12, 0.15, 0.6]), shape(at.y, [0.5, 0.47, 0.43])];
        others.into_iter().fold(figure, |best, next| if next.distance < best.distance { next } else { best })
    }

    /// How far a ray goes before it hits something.
    fn march(from: Vec3, along: Vec3) -> Option<f32> {
        let mut travelled = 0.0;
        for _ in 0..200 {
            let distance = nearest(from + along * travelled).distance;
            if distance < 1e-4 * travelled {
                break;
            }
            travelled += distance;
            if travelled > FARTHEST {
                return None;
            }
        }
        Some(travelled)
    }

    /// From 0 in full shadow to 1, by how narrowly a ray to the sun misses.
    fn sunlight(at: Vec3) -> f32 {
        let steps = (1..64).map(|step| 0.07 * step as f32);
        let narrowest = steps.map(|far| nearest(at + TO_SUN * far).distance / far).fold(1.0, f32::min);
        smoothstep(-0.08, 0.12, narrowest)
    }

    /// The light that comes back along a ray.
    pub fn light(from: Vec3, along: Vec3) -> Vec3 {
        let sky = HAZE.lerp(Vec3::new(0.15, 0.3, 0.65), (4.0 * along.y).clamp(0.0, 1.0));
        let Some(travelled) = march(from, along) else { return sky };
        let at = from + along * travelled;
        let slope = |axis: Vec3| nearest(at + 0.01 * axis).distance - nearest(at - 0.01 * axis).distance;
        let normal = Vec3::new(slope(Vec3::X), slope(Vec3::Y), slope(Vec3::Z)).normalize();

        let sun = normal.dot(TO_SUN).max(0.0) * sunlight(at);
        let openness = (0.35 + 1.3 * nearest(at + 0.5 * normal).distance).clamp(0.0, 1.0);
        let ambient = Vec3::new(0.25, 0.3, 0.42) * (0.65 + 0.35 * normal.y) * openness;
        let gloss = normal.dot((TO_SUN - along).normalize()).max(0.0).powi(64) * sun;
        let colour = nearest(at).colour * (Vec3::new(1.1, 0.98, 0.8) * sun + ambient) + 0.6 * gloss;
        colour.lerp(HAZE, smoothstep(6.0, FARTHEST, travelled))
    }
}

/// One triangle that covers the picture.
#[vertex]
pub fn cover() -> (Vec4, Vec2) {
    let corner = UVec2::new(vertex_index() & 1, vertex_index() >> 1).as_vec2() * 4.0 - 1.0;
    (corner.extend(0.0).extend(1.0), corner)
}

/// The colour of the pixel whose centre is at `point`, from -1 to 1 with y up, in a picture of `size`.
#[fragment]
pub fn look(point: Vec2, #[binding(0, 0)] size: Vec2) -> Vec4 {
    let eye = Vec3::new(0.8, 2.0, 5.6);
    let ahead = (Vec3::new(0.0, 0.75, 0.0) - eye).normalize();
    let right = ahead.cross(Vec3::Y).normalize();
    let sample = |index: u32| {
        let offset = UVec2::new(index & 1, index >> 1).as_vec2() - 0.5;
        let on_film = 0.34 * (point * size + offset) / size.y;
        world::light(eye, (ahead + on_film.x * right + on_film.y * right.cross(ahead)).normalize())
    };
    ((0..4).map(sample).sum::<Vec3>() / 4.0).extend(1.0)
}

/// Draws the picture.
pub fn draw(canvas: &Canvas) -> Result<Vec<Rgba8Srgb>, Error> {
    let shaders = WgpuShaders::new(&canvas.device, cover::entry(), look::entry())?;
    let pipeline = canvas.pipeline(&shaders, Matter::Solid);
    let size = canvas.uniform(&canvas.size.as_vec2())?;
    let group = canvas.group(&shaders.bind_group_layouts[0], &[size.as_entire_binding()]);
    canvas.paint(Vec3::ZERO, |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    })
}
