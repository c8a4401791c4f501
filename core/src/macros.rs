//! The macros, with their documentation. It stands here because an example needs the whole library.

/// Marks a function as the entry point of a kernel, and gives it `launch`, `module` and `spirv`.
///
/// It takes `workgroup_size = 64` (the default) or `workgroup_size = [8, 8]`, `subgroup_size = 32`, `contract` or
/// `fast_math`, and a constant `target = Target::VULKAN_1_1` that the build checks it against. `docs/kernels.md` is the guide.
///
/// ```
/// use spirula::prelude::*;
///
/// #[kernel(workgroup_size = 256)]
/// fn scale(by: f32, values: &mut [f32]) {
///     if let Some(value) = values.get_mut(global_id().x as usize) {
///         *value *= by;
///     }
/// }
///
/// let device = Device::new()?;
/// let mut values = device.upload(&[1.0, 2.0])?;
/// scale::launch(&device, values.len(), 3.0, &mut values)?;
/// assert_eq!(values.to_vec()?, [3.0, 6.0]);
/// # Ok::<(), spirula::Error>(())
/// ```
pub use spirula_macros::kernel;

/// Lets kernels use a `fn`, `struct`, `enum`, `union`, `impl`, `trait` or `macro_rules!`, or all of those in an inline `mod`.
///
/// ```
/// use spirula::prelude::*;
///
/// #[device]
/// #[derive(Clone, Copy)]
/// struct Ball {
///     centre: Vec3,
///     radius: f32,
/// }
///
/// #[device]
/// impl Ball {
///     fn contains(self, point: Vec3) -> bool {
///         point.distance(self.centre) < self.radius
///     }
/// }
///
/// #[kernel]
/// fn classify(ball: Ball, #[each] point: Vec3, #[each] is_inside: &mut bool) {
///     *is_inside = ball.contains(point);
/// }
///
/// assert!(classify::spirv(&Target::VULKAN_1_1).is_ok());
/// ```
pub use spirula_macros::device;

/// Makes a [`DeviceFn`](crate::DeviceFn) of a closure, or of the path of a function that kernels can call.
///
/// A launch takes that for a parameter whose type has an `Fn` bound. The closure gets a copy of each variable that it
/// names, and sees a buffer as a `&[T]`. `docs/parameters.md` is the guide.
///
/// ```
/// use spirula::prelude::*;
///
/// #[kernel]
/// fn map<F: Fn(f32) -> f32>(op: F, #[each] x: &mut f32) {
///     *x = op(*x);
/// }
///
/// let device = Device::new()?;
/// let mut x = device.upload(&[-1.0, 2.0])?;
/// let scale = 3.0;
/// map::launch(&device, device_fn!(f32::abs), &mut x)?;
/// map::launch(&device, device_fn!(|x| x * scale), &mut x)?;
/// assert_eq!(x.to_vec()?, [3.0, 6.0]);
/// # Ok::<(), spirula::Error>(())
/// ```
pub use spirula_macros::device_fn;

/// Declares a module in a file of its own, and marks all of it as [`device`] does.
///
/// rustc hands an attribute no other file, so `#[device] mod shapes;` can't work. This takes the same declaration:
///
/// ```text
/// spirula::device_mod!(pub mod shapes;);
/// ```
pub use spirula_macros::device_mod;

/// Declares a module that is a copy of a dependency, for kernels to use. `docs/crates.md` is the guide.
///
/// ```text
/// spirula::import!(libm as maths);
///
/// #[kernel]
/// fn gamma(#[each] x: &mut f32) {
///     *x = maths::tgammaf(*x);
/// }
/// ```
pub use spirula_macros::import;

/// Marks a function as a vertex shader, and gives it `bind`, `entry`, `module` and `spirv`.
///
/// It returns a position in clip space, or that and a value for the fragment shader. `docs/graphics.md` is the guide.
///
/// ```
/// use spirula::prelude::*;
///
/// #[vertex]
/// fn place(#[per_vertex] at: Vec2, #[per_vertex] colour: Vec3) -> (Vec4, Vec3) {
///     (at.extend(0.0).extend(1.0), colour)
/// }
///
/// assert!(place::spirv(&Target::VULKAN_1_1).is_ok());
/// ```
pub use spirula_macros::vertex;

/// Marks a function as a fragment shader, and gives it `bind`, `entry`, `module` and `spirv`.
///
/// A first parameter with no attribute and no `&` is what the vertex shader passed on. `docs/graphics.md` is the guide.
///
/// ```
/// use spirula::prelude::*;
///
/// #[fragment]
/// fn paint(colour: Vec3) -> Vec4 {
///     colour.extend(1.0)
/// }
///
/// assert!(paint::spirv(&Target::VULKAN_1_1).is_ok());
/// ```
pub use spirula_macros::fragment;

/// Declares an op on a unit struct, which becomes its typed handle. `docs/ops.md` lists the keys.
///
/// On a `fn`, kernels can call the op, and the body is its meaning and its fallback. `docs/dialects.md` is the guide.
///
/// ```
/// use spirula::ir::constraints::IntLike;
///
/// /// Multiplies an integer by itself.
/// #[spirula::op(
///     name = "acme.Square",
///     traits(Pure, AllTypesMatch(value, result)),
///     arguments(value: IntLike),
///     results(result: IntLike),
///     assembly_format = "$value attr-dict `:` type($result)",
/// )]
/// struct Square;
///
/// assert_eq!(Square::DESCRIPTOR.summary, "Multiplies an integer by itself.");
/// ```
pub use spirula_macros::op;

/// Names a set of `#[op]` keys, which ops take with `family = Name`.
pub use spirula_macros::op_family;

/// Makes a trait an interface, which ops list in `implements(..)` and a pass asks any op for.
///
/// Each method takes `self` by value. `external(A, B)` names implementers that are declared elsewhere.
///
/// ```
/// use spirula::ir::Module;
/// use spirula::spirv::IMul;
///
/// #[spirula::op_interface(external(IMul))]
/// trait Cost {
///     fn cycles(self, module: &Module) -> u32;
/// }
///
/// impl Cost for IMul {
///     fn cycles(self, module: &Module) -> u32 {
///         4 * module.lanes(module.type_of(self.result(module)))
///     }
/// }
///
/// fn total(module: &Module) -> u32 {
///     module.all_ops().filter_map(|op| module.interface::<dyn Cost>(op)).map(|op| op.cycles(module)).sum()
/// }
///
/// assert_eq!(total(&Module::new()), 0);
/// ```
pub use spirula_macros::op_interface;

/// Lets ops and types hold a struct as an attribute. `name = "acme.tile"` makes its text `#acme.tile<rows = 4, ..>`.
pub use spirula_macros::ir_attribute;

/// Declares a type of the IR on a struct, whose fields are its parameters.
pub use spirula_macros::ir_type;

/// Declares an enum of the IR, with `#[availability(..)]` and `#[alias(..)]` per case. `#[ir_enum(bits)]` is a mask.
pub use spirula_macros::ir_enum;

/// Lists the ops and types of an inline module in its constant `DIALECT`. `include(path, ..)` adds other dialects.
///
/// ```
/// #[spirula::dialect]
/// mod acme {
///     #[spirula::op(name = "acme.Halt", traits(Terminator))]
///     pub struct Halt;
/// }
///
/// let registry = spirula::ir::Registry::spirv().with_dialect(acme::DIALECT);
/// assert!(registry.op("acme.Halt").is_ok());
/// ```
pub use spirula_macros::dialect;

/// Declares atoms, exclusive groups and aliases of your own, for capability sets. `docs/targets.md` is the guide.
///
/// An atom is a constant `Capability`. An alias is a constant `CapabilitySet`, and so is a group: any of its members.
///
/// ```
/// use spirula::prelude::*;
///
/// capabilities! {
///     group Family { Falcon, Heron }    // a target has one of these at most
///     atom Falcon2: Falcon + Int64;     // a target with this atom also has those
///     alias Wide = Int64 | Float64;
/// }
///
/// assert!(Target::VULKAN_1_1.with(Falcon2).satisfies(&Wide));
/// ```
pub use spirula_macros::capabilities;

/// A constant `CapabilitySet`, such as `capability_set!(Int64 + Float64 | V1_3)`, where `+` is "and" and `|` is "or".
///
/// A name is an atom or alias of yours that is in scope, or else a capability, extension, version, stage or client API.
pub use spirula_macros::capability_set;

/// Chooses code by the target: `target_switch! { Int64 + Float64 => a, Int64 => b, _ => c }`.
///
/// It takes the arm that fits the target and implies every other that fits, whatever their order, and the others
/// demand nothing. Having no such arm is an error. On the host it takes `_`, and panics without one.
pub use spirula_macros::target_switch;

/// Says what a `#[device]` function or method needs of the target, as in `#[requires(Int64 | Float64)]`.
///
/// Its callers must have that, and the build fails if its body uses more.
pub use spirula_macros::requires;
