//! The scene, and the colour of each of its pixels. It is ordinary Rust, which runs on the host too.

use spirula::prelude::*;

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

    impl Ray {
        fn at(self, distance: f32) -> Vec3 {
            self.origin + self.direction * distance
        }
    }

    #[derive(Clone, Copy)]
    enum Material {
        Matte(Vec3),
        Metal(Vec3),
        Glass { index: f32 },
        Lamp(Vec3),
    }

    struct Hit {
        point: Vec3,
        normal: Vec3,
        material: Material,
    }

    trait Shape {
        /// How far `ray` goes before it meets this.
        fn distance(&self, ray: Ray) -> Option<f32>;
        fn hit_at(&self, point: Vec3) -> Hit;
    }

    struct Sphere {
        centre: Vec3,
        radius: f32,
        material: Material,
    }

    impl Shape for Sphere {
        fn distance(&self, ray: Ray) -> Option<f32> {
            let to_centre = self.centre - ray.origin;
            let middle = to_centre.dot(ray.direction);
            // NaN if the ray misses, which is not greater than anything.
            let half_chord = (self.radius.powi(2) - (to_centre - ray.direction * middle).length_squared()).sqrt();
            [middle - half_chord, middle + half_chord].into_iter().find(|&it| it > NEAREST)
        }

        fn hit_at(&self, point: Vec3) -> Hit {
            Hit { point, normal: (point - self.centre).normalize(), material: self.material }
        }
    }

    struct Chessboard;

    impl Shape for Chessboard {
        fn distance(&self, ray: Ray) -> Option<f32> {
            Some(-ray.origin.y / ray.direction.y).filter(|&it| it > NEAREST)
        }

        fn hit_at(&self, point: Vec3) -> Hit {
            let square = point.xz().floor().as_ivec2();
            let shade = if (square.x ^ square.y) & 1 == 0 { 0.75 } else { 0.3 };
            Hit { point, normal: Vec3::Y, material: Material::Matte(Vec3::splat(shade)) }
        }
    }

    fn first_hit(ray: Ray) -> Option<Hit> {
        let mut nearest = None;
        let mut limit = f32::INFINITY;
        for sphere in &SPHERES {
            if let Some(distance) = sphere.distance(ray).filter(|&it| it < limit) {
                (nearest, limit) = (Some(sphere), distance);
            }
        }
        match Chessboard.distance(ray).filter(|&it| it < limit) {
            Some(distance) => Some(Chessboard.hit_at(ray.at(distance))),
            None => nearest.map(|sphere| sphere.hit_at(ray.at(limit))),
        }
    }

    /// The light that arrives along `ray`.
    pub fn radiance(mut ray: Ray, random: &mut Random) -> Vec3 {
        let mut filter = Vec3::ONE;
        for _ in 0..MOST_BOUNCES {
            let Some(hit) = first_hit(ray) else {
                return filter * Vec3::new(0.9, 0.8, 0.7).lerp(Vec3::new(0.15, 0.3, 0.7), ray.direction.y.abs().sqrt());
            };
            let (tint, direction) = match hit.material {
                Material::Matte(colour) => (colour, (hit.normal + random.direction()).normalize_or(hit.normal)),
                Material::Metal(colour) => (colour, ray.direction.reflect(hit.normal)),
                Material::Glass { index } => (Vec3::ONE, through_glass(ray.direction, hit.normal, index, random)),
                Material::Lamp(colour) => return filter * colour,
            };
            filter *= tint;
            ray = Ray { origin: hit.point, direction };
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

/// The RGBA bytes of the pixel `at` in a picture of `size`.
#[device]
pub fn pixel(at: UVec2, size: UVec2, samples: u32) -> u32 {
    let mut random = scene::Random((at.y * size.x + at.x).wrapping_mul(0x9e37_79b9));
    let sample = |_| {
        let jitter = Vec2::new(random.number(), random.number());
        let screen = (at.as_vec2() + jitter - size.as_vec2() / 2.0) / size.y as f32;
        let direction = Quat::from_rotation_x(-0.2) * Vec3::new(screen.x, -screen.y, -1.6).normalize();
        scene::radiance(scene::Ray { origin: Vec3::new(0.0, 2.3, 7.0), direction }, &mut random)
    };
    let light = (0..samples).map(sample).sum::<Vec3>() / samples as f32;
    let colour = (light.powf(1.0 / 2.2) * 255.0).round().extend(255.0);
    u32::from_le_bytes(colour.to_array().map(|channel| channel as u8))
}
