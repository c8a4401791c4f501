//! Moves bodies under each other's gravity. A workgroup fetches the others a tile at a time, once for all its bodies.

use spirula::prelude::*;

const GROUP: usize = 64;
const STEP: f32 = 0.01;
/// Keeps the pull finite when two bodies meet, or a body meets itself.
const SOFTENING: f32 = 0.05;

#[device]
#[derive(Clone, Copy, Default)]
struct Body {
    position: Vec3,
    mass: f32,
}

#[device]
impl Body {
    fn pull_on(&self, point: Vec3) -> Vec3 {
        let offset = self.position - point;
        let squared = offset.length_squared() + SOFTENING;
        offset * (self.mass / (squared * squared.sqrt()))
    }
}

#[kernel(workgroup_size = GROUP)]
fn accelerate(bodies: &[Body], velocities: &mut [Vec3], #[workgroup(uninit)] tile: &mut [Body; GROUP]) {
    let i = global_id().x as usize;
    let lane = local_id().x as usize;
    // Past the end, a body has no mass.
    let body = |i: usize| bodies.get(i).copied().unwrap_or_default();
    let own = body(i).position;
    let mut pull = Vec3::ZERO;
    for start in (0..bodies.len()).step_by(GROUP) {
        tile[lane] = body(start + lane);
        workgroup_barrier();
        pull += tile.iter().map(|other| other.pull_on(own)).sum::<Vec3>();
        workgroup_barrier();
    }
    if let Some(velocity) = velocities.get_mut(i) {
        *velocity += pull * STEP;
    }
}

#[kernel]
fn advance(#[each] body: &mut Body, #[each] velocity: Vec3) {
    body.position += velocity * STEP;
}

/// Moves `len` bodies for some steps on the device, and checks where they end.
pub fn run(device: &Device, len: usize) -> Result<(), spirula::Error> {
    let on_spiral = |t: f32| Vec3::new((40.0 * t).cos(), (40.0 * t).sin(), t - 0.5) * t.sqrt();
    let body = |i| Body { position: on_spiral(i as f32 / len as f32), mass: 50.0 / len as f32 };
    let mut expected = Vec::from_iter((0..len).map(body));
    let mut speeds = vec![Vec3::ZERO; len];
    let mut bodies = device.upload(&expected)?;
    let mut velocities = device.upload(&speeds)?;
    for _ in 0..4 {
        accelerate::launch(device, len, &bodies, &mut velocities)?;
        advance::launch(device, &mut bodies, &velocities)?;

        for (body, speed) in expected.iter().zip(&mut speeds) {
            *speed += expected.iter().map(|other| other.pull_on(body.position)).sum::<Vec3>() * STEP;
        }
        expected.iter_mut().zip(&speeds).for_each(|(body, &speed)| advance(body, speed));
    }
    device.wait()?;
    for (seen, expected) in bodies.to_vec()?.into_iter().zip(expected) {
        assert!(seen.position.abs_diff_eq(expected.position, 1e-4), "{} is not {}", seen.position, expected.position);
    }
    Ok(())
}

fn main() -> Result<(), spirula::Error> {
    let device = Device::new()?;
    let len = 2000;
    run(&device, len)?;
    println!("{} moved {len} bodies as the host does", device.name());
    Ok(())
}
