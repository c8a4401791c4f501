//! Traces paths of light through a few spheres into `path_tracer.png`, on a GPU if there is one and otherwise on the CPU.

use std::error::Error;
use std::fs::File;

use spirula::prelude::*;

const SIZE: UVec2 = UVec2::new(640, 360);
const SAMPLES: u32 = 64;

#[device]
mod scene {
    use spirula::prelude::*;
    use std::f32::consts::TAU;

    const MOST_BOUNCES: u32 = 8;

    /// Keeps a ray from hitting the surface that it starts on.
    const NEAREST: f32 = 1e-3;

    const SPHERES: [Sphere; 4] = [
        Sphere { centre: Vec3::new(-2.1, 1.0, 0.0), radius: 1.0, material: Material::Matte(Vec3::new(0.8, 0.2, 0.1)) },
        Sphere { centre: Vec3::new(0.0, 1.0, 0.0), radius: 1.0, material: Material::Glass { index: 1.5 } },
        Sphere { centre: Vec3::new(2.1, 1.0, 0.0), radius: 1.0, material: Material::Metal(Vec3::new(0.9, 0.7, 0.4)) },
        Sphere { centre: Vec3::new(1.0, 0.3, 1.6), radius: 0.3, material: Material::Lamp(Vec3::new(4.0, 3.0, 1.5)) },
    ];

    pub struct Random(pub u32);

    impl Random {
        /// A number from 0 to 1, by the generator PCG.
        pub fn number(&mut self) -> f32 {
            self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
            let word = (self.0 >> ((self.0 >> 28) + 4) ^ self.0).wrapping_mul(277_803_737);
            (word >> 22 ^ word) as f32 / u32::MAX as f32
        }

        fn direction(&mut self) -> Vec3 {
            let z = 2.0 * self.number() - 1.0;
            (Vec2::from_angle(TAU * self.number()) * (1.0 - z * z).sqrt()).extend(z)
        }
    }

    #[derive(Clone, Copy)]
    pub struct Ray {
        pub origin: Vec3,
        pub direction: Vec3,
    }

    #[derive(Clone, Copy)]
    enum Material {
        Matte(Vec3),
        Metal(Vec3),
        Glass { index: f32 },
        Lamp(Vec3),
    }

    struct Hit {
        distance: f32,
        normal: Vec3,
        material: Material,
    }

    trait Shape {
        fn hit(&self, ray: Ray) -> Option<Hit>;
    }

    struct Sphere {
        centre: Vec3,
        radius: f32,
        material: Material,
    }

    impl Shape for Sphere {
        fn hit(&self, ray: Ray) -> Option<Hit> {
            let to_centre = self.centre - ray.origin;
            let middle = to_centre.dot(ray.direction);
            // NaN if the ray misses, which is not greater than anything.
            let half_chord = (self.radius.powi(2) - (to_centre - ray.direction * middle).length_squared()).sqrt();
            let distance = [middle - half_chord, middle + half_chord].into_iter().find(|&it| it > NEAREST)?;
            Some(Hit { distance, normal: (ray.direction * distance - to_centre).normalize(), material: self.material })
        }
    }

    struct Chessboard;

    impl Shape for Chessboard {
        fn hit(&self, ray: Ray) -> Option<Hit> {
            let distance = -ray.origin.y / ray.direction.y;
            let square = (ray.origin + ray.direction * distance).xz().floor().as_ivec2();
            let shade = if (square.x ^ square.y) & 1 == 0 { 0.75 } else { 0.3 };
            (distance > NEAREST).then_some(Hit {
                distance,
                normal: Vec3::Y,
                material: Material::Matte(Vec3::splat(shade)),
            })
        }
    }

    /// The light that arrives along `ray`.
    pub fn radiance(mut ray: Ray, random: &mut Random) -> Vec3 {
        let mut filter = Vec3::ONE;
        for _ in 0..MOST_BOUNCES {
            let hits = SPHERES.iter().filter_map(|sphere| sphere.hit(ray)).chain(Chessboard.hit(ray));
            let Some(hit) = hits.min_by(|a, b| a.distance.total_cmp(&b.distance)) else {
                return filter * Vec3::new(0.9, 0.8, 0.7).lerp(Vec3::new(0.15, 0.3, 0.7), ray.direction.y.abs().sqrt());
            };
            let (tint, direction) = match hit.material {
                Material::Matte(colour) => (colour, (hit.normal + random.direction()).normalize_or(hit.normal)),
                Material::Metal(colour) => (colour, ray.direction.reflect(hit.normal)),
                Material::Glass { index } => (Vec3::ONE, through_glass(ray.direction, hit.normal, index, random)),
                Material::Lamp(colour) => return filter * colour,
            };
            filter *= tint;
            ray = Ray { origin: ray.origin + ray.direction * hit.distance, direction };
        }
        Vec3::ZERO
    }

    /// Reflects or refracts, by Schlick's estimate of the odds.
    fn through_glass(direction: Vec3, normal: Vec3, index: f32, random: &mut Random) -> Vec3 {
        let (normal, ratio) = if direction.dot(normal) < 0.0 { (normal, index.recip()) } else { (-normal, index) };
        let head_on = ((1.0 - index) / (1.0 + index)).powi(2);
        let reflectance = head_on + (1.0 - head_on) * (1.0 + direction.dot(normal)).powi(5);
        let refracted = direction.refract(normal, ratio);
        if refracted == Vec3::ZERO || random.number() < reflectance { direction.reflect(normal) } else { refracted }
    }
}

/// Colours one pixel.
#[kernel(workgroup_size = [8, 8])]
fn render(samples: u32, pixels: &mut [u32]) {
    let at = global_id().xy();
    if at.cmpge(SIZE).any() {
        return;
    }
    let index = at.y * SIZE.x + at.x;
    let mut random = scene::Random(index.wrapping_mul(0x9e37_79b9));
    let sample = |_| {
        let jitter = Vec2::new(random.number(), random.number());
        let screen = (at.as_vec2() + jitter - SIZE.as_vec2() / 2.0) / SIZE.y as f32;
        let direction = Quat::from_rotation_x(-0.2) * Vec3::new(screen.x, -screen.y, -1.6).normalize();
        scene::radiance(scene::Ray { origin: Vec3::new(0.0, 2.3, 7.0), direction }, &mut random)
    };
    let light = (0..samples).map(sample).sum::<Vec3>() / samples as f32;
    let colour = (light.powf(1.0 / 2.2) * 255.0).round().extend(255.0);
    pixels[index as usize] = u32::from_le_bytes(colour.to_array().map(|channel| channel as u8));
}

fn main() -> Result<(), Box<dyn Error>> {
    let device = Device::new()?;
    let mut pixels = device.zeroed(SIZE.element_product() as usize)?;
    render::launch(&device, [SIZE.x as usize, SIZE.y as usize], SAMPLES, &mut pixels)?;
    let bytes: Vec<u8> = pixels.to_vec()?.into_iter().flat_map(u32::to_le_bytes).collect();

    let mut encoder = png::Encoder::new(File::create("path_tracer.png")?, SIZE.x, SIZE.y);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    writer.finish()?;
    println!("wrote path_tracer.png, drawn by {}", device.name());
    Ok(())
}
