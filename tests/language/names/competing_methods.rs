//! Methods that compete for a name. Where rustc takes one that isn't `#[device]`, the call is refused at its line.
//!
//! `ui/kernels/plain_rival.rs` has those that the build refuses.

#![allow(dead_code, reason = "one of each two methods is passed over")]

use spirula::prelude::*;

#[device]
mod subjects {
    use spirula::glam::Vec2;

    pub struct Crate<T>(pub T);

    pub struct Heavy(pub u32);

    pub struct Light(pub u32);

    pub trait Load {
        fn load(&self) -> u32;
    }

    impl Load for Heavy {
        fn load(&self) -> u32 {
            self.0
        }
    }

    impl Load for Light {
        fn load(&self) -> u32 {
            self.0 / 2
        }
    }

    impl<T> Load for Crate<T> {
        fn load(&self) -> u32 {
            7
        }
    }

    impl Load for Vec2 {
        fn load(&self) -> u32 {
            self.x as u32
        }
    }

    impl Load for u32 {
        fn load(&self) -> u32 {
            *self
        }
    }

    /// glam has a method of the second name, which kernels lack.
    pub trait Doubled: Load + Sized {
        fn doubled(&self) -> u32 {
            self.load() * 2
        }

        fn rotate_towards(self, _: Vec2, _: f32) -> Vec2 {
            Vec2::ZERO
        }
    }

    impl<T: Load> Doubled for T {}

    pub trait Label {
        fn for_all(&self) -> u32 {
            1
        }

        fn for_floats(&self) -> u32 {
            2
        }

        fn unrivalled(&self) -> u32 {
            3
        }
    }

    impl<T> Label for Crate<T> {}

    /// `Load` has a method of this name too.
    pub trait Cargo {
        fn load(&self) -> u32;
    }

    impl<T> Cargo for Crate<T> {
        fn load(&self) -> u32 {
            8
        }
    }

    pub struct Cart<T>(pub T);

    impl<T: Load> Label for Cart<T> {}

    pub struct Sled<T>(pub T);

    pub trait Strong {}

    impl Strong for Heavy {}

    impl<T: Strong> Label for Sled<T> {}

    impl<T: Strong> Cargo for Sled<T> {
        fn load(&self) -> u32 {
            9
        }
    }

    pub trait Lift {
        fn lift(self) -> u32;
    }

    impl Lift for &Heavy {
        fn lift(self) -> u32 {
            4
        }
    }

    pub type Lent<'a> = &'a Light;

    impl Lift for Lent<'_> {
        fn lift(self) -> u32 {
            9
        }
    }

    pub trait Weigh {
        #[allow(clippy::needless_arbitrary_self_type, reason = "that is the subject")]
        fn weigh(self: &Self) -> u32 {
            10
        }
    }

    impl Weigh for Heavy {}

    impl Weigh for Light {}

    pub trait Push {
        fn push(self) -> u32;
    }

    impl<T: Push + Copy> Push for &T {
        fn push(self) -> u32 {
            T::push(*self) + 1
        }
    }

    #[derive(Clone, Copy)]
    pub struct Barrow;

    impl Push for Barrow {
        fn push(self) -> u32 {
            8
        }
    }

    impl core::ops::Neg for Light {
        type Output = u32;

        fn neg(self) -> u32 {
            5
        }
    }

    /// The trait is in scope only inside this impl.
    impl<T: core::ops::Not<Output = T>> core::ops::Not for Crate<T> {
        type Output = T;

        fn not(self) -> T {
            self.0.not()
        }
    }

    impl core::ops::Rem<u32> for Light {
        type Output = u32;

        fn rem(self, other: u32) -> u32 {
            self.0.rem(other)
        }
    }

    impl core::ops::Add<u32> for Light {
        type Output = u32;

        fn add(self, other: u32) -> u32 {
            self.0 + other
        }
    }

    pub struct Lid<T> {
        pub load: u32,
        pub below: Knob,
        pub tag: T,
    }

    pub struct Knob {
        pub load: u32,
    }

    pub fn lid<T>(tag: T, load: u32) -> Lid<T> {
        Lid { load: 0, below: Knob { load }, tag }
    }

    pub fn turned(knob: &Knob) -> u32 {
        knob.load
    }

    pub fn in_generic_code(load: &impl Load, label: &impl Label) -> u32 {
        load.doubled() + label.for_all()
    }

    pub enum Either<T> {
        This { value: T },
        That { value: T },
    }
}
use subjects::Either::That as This;
use subjects::*;

impl<T> Crate<T> {
    fn for_all(&self) -> u32 {
        10
    }
}

impl Cart<u32> {
    fn for_all(&self) -> u32 {
        20
    }
}

impl Crate<f32> {
    fn for_floats(&self) -> u32 {
        30
    }
}

impl<T: Strong> Sled<T> {
    fn for_all(&self) -> u32 {
        40
    }

    fn load(&self) -> u32 {
        45
    }
}

impl Heavy {
    fn doubled(&self) -> u32 {
        50
    }

    fn lift(&self) -> u32 {
        60
    }

    fn weigh(&self) -> u32 {
        61
    }
}

impl Light {
    fn lift(&self) -> u32 {
        62
    }

    /// rustc tries a mutable borrow only after the trait's shared one.
    fn weigh(&mut self) -> u32 {
        63
    }
}

impl Barrow {
    fn push(&self) -> u32 {
        65
    }
}

impl<T: Copy> std::ops::Deref for Lid<T> {
    type Target = Knob;

    fn deref(&self) -> &Knob {
        &self.below
    }
}

/// The operators' traits are not imported here, so these are what their names mean.
trait Namesakes: Sized {
    fn neg(&self) -> u32 {
        70
    }

    fn add(self, _: u32) -> u32 {
        80
    }
}

impl Namesakes for Light {}

#[device]
#[derive(Clone, Copy)]
struct Apart;

#[device]
impl Push for Apart {
    fn push(self) -> u32 {
        6
    }
}

#[device]
impl Load for Apart {
    fn load(&self) -> u32 {
        1
    }
}

impl Apart {
    fn doubled(&self) -> u32 {
        90
    }
}

#[device]
fn renamed_in_generic_code<T>(value: T) -> u32 {
    matches!(This { value }, Either::This { .. }) as u32
}

refused! {
    a_provided_method_of_a_generic_type(x) { Crate(x).for_all() } at "Crate(x).for_all()" with "an inherent method hides";
    a_method_of_one_instance(x) { Crate(x as f32).for_floats() } at ".for_floats()" with "an inherent method hides";
    a_method_beside_a_bound(x) { Cart(x).for_all() } at "Cart(x).for_all()" with "an inherent method hides";
    a_method_with_a_bound(x) { Sled(Heavy(x)).for_all() } at "Sled(Heavy(x))" with "an inherent method hides";
    a_written_method_with_a_bound(x) { Sled(Heavy(x)).load() } at "(x)).load()" with "an inherent method hides";
    a_blanket_impl(x) { Heavy(x).doubled() } at "Heavy(x).doubled()" with "an inherent method hides";
    a_blanket_impl_on_glams(x) { Vec2::X.rotate_towards(Vec2::Y, 1.0).x as u32 + x } at "Vec2::X" with "inherent method hides";
    a_blanket_impl_far_from_its_type(x) { Apart.doubled() + x } at "Apart.doubled()" with "`Trait::method(value)`";
    an_impl_for_a_reference(x) { (&Heavy(x)).lift() } at ".lift()" with "an inherent method hides";
    an_impl_for_an_alias_of_one(x) { (&Light(x)).lift() } at "(&Light(x)).lift()" with "an inherent method hides";
    a_receiver_with_a_type(x) { Heavy(x).weigh() } at "Heavy(x).weigh()" with "an inherent method hides";
    an_impl_for_every_reference(x) { (&Barrow).push() + x } at "(&Barrow).push()" with "an inherent method hides";
    a_namesake_of_an_operator(x) { Light(x).add(1) } at "Light(x).add(1)" with "not imported";
    a_later_namesake_of_an_operator(x) { Light(x).neg() } at "Light(x).neg()" with "not imported";
    a_path_to_a_namesake_of_an_operator(x) { Light::add(Light(x), 1) } at "Light::add" with "Namesakes>::add` is not marked";
    a_call_through_many_references(x) { (&&&&x).count_ones() } at "(&&&&x)" with "write the `*`s";
    a_deref_with_a_bound(x) { turned(&lid(1u8, x)) } at "turned(&lid" with "`Deref`";
    a_variant_that_only_its_name_could_tell(x) { renamed_in_generic_code(x) } at "This { value }" with "`Either::Variant`";
}

#[device]
fn imported_operator(x: u32) -> u32 {
    use std::ops::Sub;
    x.sub(1)
}

agree_on_each! {
    exact fn unrivalled(a: u8, _b: bool) {
        let x = a as u32;
    } [
        Light(x).doubled(), (&&Light(x)).doubled(), x.doubled(), Vec2::splat(a as f32).doubled(), Crate(x).unrivalled(),
        Crate(x).for_floats(), Doubled::doubled(&Heavy(x)), Doubled::doubled(&Apart), imported_operator(x),
        lid(Heavy(x), x).below.load, (&mut [a, 1][..]).as_ref()[0], (&mut (0..a)).len(), (&&&a).count_ones(),
        Light(x).weigh(),
        (&Apart).push(), !Crate(x), Crate(a).doubled(), Cargo::load(&Crate(a)), turned(&Some(&Knob { load: x }).unwrap()),
        Light(x) % 7,
    ]

    exact fn bounds_come_before_inherent_methods(a: u8, _b: bool) {} [
        in_generic_code(&Heavy(a as u32), &Crate(a)), in_generic_code(&Apart, &Crate(a)),
    ]
}
