//! Builds acceleration structures. All that a driver takes on trust is checked here first.

use std::fmt;
use std::sync::Arc;

use glam::{Mat3, Mat4, Vec3, Vec4};
use spirula_compiler::check_limit;
use spirula_hal::{Handle, SceneInstance};
use spirula_runtime::{Error, Misuse};

use crate::device::Device;
use crate::handles::AccelerationStructure;
use crate::shared::Shared;

const MOST_CUSTOM_INDEX: u32 = (1 << 24) - 1;

/// How far the last row of an affine transform may be from `Vec4::W`, since inverting one rounds it.
const AFFINE_TOLERANCE: f32 = 1e-5;

/// A mesh that scenes can hold any number of times: a bottom-level acceleration structure.
///
/// [`Device::build_triangles`] makes one. A clone is another handle to the same mesh.
#[derive(Clone)]
pub struct Triangles {
    object: Handle,
    device: Arc<Shared>,
}

impl fmt::Debug for Triangles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Triangles").field("device", &self.device.name()).finish_non_exhaustive()
    }
}

/// A mesh at its place in a scene, for [`Device::build_scene`].
#[derive(Clone, Debug)]
pub struct Instance {
    triangles: Triangles,
    to_world: Mat4,
    mask: u8,
    custom_index: u32,
}

impl Instance {
    /// Places `triangles` by `to_world`, which must be affine and invertible. Mirroring keeps each triangle's front.
    pub fn new(triangles: &Triangles, to_world: Mat4) -> Self {
        Self { triangles: triangles.clone(), to_world, mask: u8::MAX, custom_index: 0 }
    }

    /// The same, met only by rays whose mask has one of these `bits`. Without this it has all 8.
    #[must_use]
    pub fn mask(self, bits: u8) -> Self {
        Self { mask: bits, ..self }
    }

    /// The same, with a number of up to 24 bits that its hits report. Without this it is 0.
    #[must_use]
    pub fn custom_index(self, index: u32) -> Self {
        Self { custom_index: index, ..self }
    }

    /// What a back end takes for it. An error says that it is at `position` in its scene.
    fn checked(&self, device: &Shared, position: usize) -> Result<SceneInstance<'_>, Error> {
        let &Self { ref triangles, to_world, mask, custom_index } = self;
        device.check_owns(&triangles.device, "build it on", || format!("the mesh of instance {position}"))?;
        if custom_index > MOST_CUSTOM_INDEX {
            return Err(Misuse::OutOfRange
                .error(format!("the custom index of instance {position} is {custom_index}, which is beyond 24 bits")));
        }
        if let Some(fault) = transform_fault(to_world) {
            return Err(Misuse::OutOfRange.error(format!("the transform of instance {position} {fault}")));
        }
        let rows = [0, 1, 2].map(|row| to_world.row(row).to_array());
        Ok(SceneInstance { triangles: &triangles.object, rows, mask, custom_index })
    }
}

/// Why no instance can have this transform. A driver inverts it in `f32`, so the inverse must fit that.
fn transform_fault(transform: Mat4) -> Option<&'static str> {
    let linear = Mat3::from_mat4(transform);
    if !transform.is_finite() {
        Some("is not finite")
    } else if !transform.row(3).abs_diff_eq(Vec4::W, AFFINE_TOLERANCE) {
        Some("is not affine; its last row must be 0, 0, 0, 1")
    } else if !linear.determinant().is_normal() || !transform.inverse().is_finite() {
        Some("has no inverse in `f32`; to hide an instance, give it the mask 0")
    } else {
        None
    }
}

impl Device {
    /// Builds a mesh with a triangle of each three `indices`, or without them of each three `positions`.
    ///
    /// A triangle's front is the side from which its corners run counter-clockwise, in a right-handed space. No ray hits
    /// a mesh that has no triangles. Like a buffer, it is made at once even while a sequence is recorded.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if the device has no ray queries. Otherwise the corners are no multiple of 3, an index is
    /// out of range, a position is not finite, or the mesh is too large for the device.
    pub fn build_triangles(&self, positions: &[Vec3], indices: Option<&[u32]>) -> Result<Triangles, Error> {
        let builder = self.shared.ray_tracing()?;
        let corners = indices.map_or(positions.len(), <[u32]>::len);
        check_limit(corners as u64 / 3, builder.limits().triangles, || "triangles in a mesh".into())?;
        check_limit(positions.len() as u64, u32::MAX, || "positions in a mesh".into())?;
        check_mesh(positions, indices)?;
        let object = if corners == 0 {
            // No ray hits a triangle that has no area.
            builder.triangles(&[[0.0; 3]; 3], None)?
        } else {
            builder.triangles(&Vec::from_iter(positions.iter().map(|position| position.to_array())), indices)?
        };
        Ok(Triangles { object, device: self.shared.clone() })
    }

    /// Builds the scene that rays are traced against. It keeps the meshes of its `instances` alive, and may have none.
    ///
    /// A hit's `instance` is a position in this list. Like a buffer, it is made at once even while a sequence is recorded.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if the device has no ray queries. Otherwise a mesh is from another device, a transform is
    /// not affine and invertible, a custom index is beyond 24 bits, or the scene is too large for the device.
    pub fn build_scene(&self, instances: &[Instance]) -> Result<AccelerationStructure, Error> {
        let builder = self.shared.ray_tracing()?;
        check_limit(instances.len() as u64, builder.limits().instances, || "instances in a scene".into())?;
        let checked = instances.iter().enumerate().map(|(position, it)| it.checked(&self.shared, position));
        let object = builder.scene(&checked.collect::<Result<Vec<_>, _>>()?)?;
        Ok(AccelerationStructure { object, device: self.shared.clone() })
    }
}

fn check_mesh(positions: &[Vec3], indices: Option<&[u32]>) -> Result<(), Error> {
    let len = positions.len();
    let (corners, what) = indices.map_or((len, "positions"), |indices| (indices.len(), "indices"));
    if !corners.is_multiple_of(3) {
        return Err(Misuse::OutOfRange.error(format!("a mesh has {corners} {what}, and needs 3 for each triangle")));
    }
    if let Some((at, index)) = indices.unwrap_or_default().iter().enumerate().find(|&(_, &it)| it as usize >= len) {
        return Err(Misuse::OutOfRange.error(format!("index {at} of a mesh is {index}, but it has {len} positions")));
    }
    // Vulkan hides a triangle for a NaN in an x, and leaves one in a y or a z undefined.
    if let Some((at, position)) = positions.iter().enumerate().find(|(_, position)| !position.is_finite()) {
        return Err(Misuse::OutOfRange.error(format!("position {at} of a mesh is {position}, which is not finite")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const CORNERS: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::Y];

    fn message<T: fmt::Debug>(outcome: Result<T, Error>) -> String {
        outcome.unwrap_err().to_string()
    }

    #[test]
    fn a_device_without_ray_queries_builds_nothing() {
        assert!(matches!(Device::cpu().build_triangles(&CORNERS, None), Err(Error::Unsupported(_))));
        assert!(matches!(Device::cpu().build_scene(&[]), Err(Error::Unsupported(_))));
    }

    #[test]
    fn a_mesh_is_whole_triangles_of_finite_positions() {
        assert_eq!(check_mesh(&CORNERS[..2], Some(&[0, 1, 1])), Ok(()));
        assert!(message(check_mesh(&CORNERS[..2], None)).contains("has 2 positions, and needs 3"));
        assert!(message(check_mesh(&CORNERS, Some(&[0]))).contains("has 1 indices, and needs 3"));
        assert!(message(check_mesh(&CORNERS, Some(&[0, 3, 1]))).contains("index 1 of a mesh is 3"));
        for bad in [f32::NAN, f32::INFINITY] {
            assert!(message(check_mesh(&[Vec3::X, Vec3::Y, Vec3::Z.with_y(bad)], None)).contains("position 2"));
        }
    }

    #[test]
    fn a_transform_is_affine_and_invertible() {
        let skewed = Mat4::from_rotation_x(0.3) * Mat4::from_scale(Vec3::new(-3.0, 0.01, 7.0));
        let moved = Mat4::from_translation(Vec3::splat(1e4)) * skewed;
        assert_eq!([moved, moved.inverse()].map(transform_fault), [None; 2]);
        let fault = |transform| transform_fault(transform).unwrap_or_default();
        assert!(fault(Mat4::from_translation(Vec3::NAN)).contains("not finite"));
        assert!(fault(moved.transpose()).contains("not affine"));
        for scale in [Vec3::ONE.with_y(0.0), Vec3::splat(1e-20), Vec3::splat(1e20)] {
            assert!(fault(Mat4::from_diagonal(scale.extend(1.0))).contains("no inverse"));
        }
    }

    #[test]
    #[cfg(feature = "vulkan")]
    #[ignore = "needs a Vulkan driver with ray queries"]
    fn a_scene_takes_only_sound_instances_of_its_own_device() -> Result<(), Error> {
        let device = Device::vulkan()?;
        let instance = Instance::new(&device.build_triangles(&CORNERS, Some(&[2, 1, 0]))?, Mat4::IDENTITY);
        let empty = Instance::new(&device.build_triangles(&[], None)?, Mat4::IDENTITY);
        device.build_scene(&[])?;
        device.build_scene(&[empty.clone(), instance.clone().custom_index(MOST_CUSTOM_INDEX).mask(1)])?;
        let too_wide = instance.clone().custom_index(MOST_CUSTOM_INDEX + 1);
        assert!(message(device.build_scene(&[empty, too_wide])).contains("custom index of instance 1"));
        assert!(message(Device::vulkan()?.build_scene(&[instance])).contains("from another device"));
        device.wait()
    }
}
