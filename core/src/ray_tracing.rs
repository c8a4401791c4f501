//! Ray queries, and the shaders of a ray-tracing pipeline. `docs/ray-tracing.md` is the guide.

pub use crate::library::rays::Ray;
pub use crate::library::rays::inputs::{geometry_index, hit_kind, hit_triangle, instance_custom_index, instance_id};
pub use crate::library::rays::inputs::{launch_id, launch_size, ray_direction, ray_distance, ray_near, ray_origin};
pub use crate::library::rays::inputs::{object_ray_direction, object_ray_origin, object_to_world, world_to_object};
pub use crate::library::rays::pipeline::{Callable, Hits, RayType, Trace, Verdict};
pub use crate::library::rays::query::{Hit, RayQueries};
pub use crate::stages::{Shaders, primitive_id};
pub use spirula_device::{Instance, Triangles};

/// Marks a function as a ray generation shader, which runs once for each [`launch_id()`].
pub use spirula_macros::ray_generation;

/// Marks a function as an intersection shader, which reports to an `#[output]` [`Hits`] where a ray meets what is in a box.
pub use spirula_macros::intersection;

/// Marks a function as an any-hit shader, which returns a [`Verdict`] on each candidate.
pub use spirula_macros::any_hit;

/// Marks a function as a closest-hit shader, which can take a `#[payload(..)]` and `#[hit_attributes]`.
pub use spirula_macros::closest_hit;

/// Marks a function as a miss shader, which can take a `#[payload(..)]`.
pub use spirula_macros::miss;

/// Marks a function as a callable shader, whose `#[payload(..)]` is the data of a [`Callable`].
pub use spirula_macros::callable;
