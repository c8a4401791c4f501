//! Names that look like `core`'s or like a `#[device]` item's, and mean something else.

#![allow(dead_code, reason = "the items that are hidden are passed over")]

use spirula::prelude::*;

#[device]
mod subjects {
    pub struct Metres(pub u32);

    pub struct Feet<T>(pub T);

    pub struct Yards(pub u32);

    impl From<Metres> for u32 {
        fn from(length: Metres) -> u32 {
            length.0
        }
    }

    impl From<Feet<i32>> for u32 {
        fn from(length: Feet<i32>) -> u32 {
            length.0 as u32
        }
    }

    impl From<Yards> for u32 {
        fn from(length: Yards) -> u32 {
            length.0
        }
    }

    impl Yards {
        pub fn into(self) -> u32 {
            self.0 * 3
        }
    }

    impl TryFrom<Metres> for u8 {
        type Error = ();

        fn try_from(length: Metres) -> Result<u8, ()> {
            Ok(length.0 as u8)
        }
    }

    pub struct Countdown(pub u32);

    impl Iterator for Countdown {
        type Item = u32;

        fn next(&mut self) -> Option<u32> {
            self.0 = self.0.checked_sub(1)?;
            Some(self.0)
        }
    }

    pub fn widened(value: impl Into<u32>) -> u32 {
        value.into()
    }

    pub enum Maybe<T> {
        Some(T),
        None,
    }
}
use subjects::*;

impl Metres {
    fn into(self) -> u32 {
        self.0 * 100
    }

    fn try_into(self) -> Result<u8, ()> {
        Err(())
    }
}

impl Feet<i32> {
    fn into(self) -> u32 {
        12
    }
}

impl Countdown {
    fn into_iter(self) -> Self {
        Self(1)
    }

    fn count(&mut self) -> usize {
        99
    }

    fn into(&self) -> Option<&Self> {
        None
    }
}

#[device]
#[rustversion::stable]
fn rewritten(x: u32) -> u32 {
    x
}

#[rustversion::stable]
#[device]
fn rewritten_first(x: u32) -> u32 {
    x + 1
}

#[device]
impl Yards {
    #[rustversion::stable]
    fn rewritten(self) -> u32 {
        self.0
    }
}

mod lookalike {
    #[allow(non_snake_case)]
    pub fn Metres(feet: u32) -> super::Metres {
        super::Metres(feet / 3)
    }
}

#[device]
#[rustversion::stable]
impl Metres {
    fn in_a_rewritten_impl(self) -> u32 {
        self.0
    }
}

#[device]
trait Provides {
    fn provided(&self) -> u32 {
        1
    }
}

#[device]
#[rustversion::stable]
impl Provides for Yards {}

refused! {
    a_plain_into(x) { Metres(x).into() } at "Metres(x).into()" with "is hidden";
    a_plain_into_of_one_instance(x) { Feet(x as i32).into() } at "Feet(x as i32)" with "is hidden";
    a_plain_try_into(x) { Metres(x).try_into().unwrap_or(0u8) as u32 } at ".try_into()" with "is hidden";
    a_plain_into_iter(x) { Countdown(x).into_iter().sum() } at ".into_iter()" with "an inherent method hides";
    a_raw_name_of_it(x) { Metres(x).r#into() } at "Metres(x).r#into()" with "is hidden";
    a_plain_into_of_a_reference(x) { let it = &Countdown(x); let it: Option<&Countdown> = it.into(); it.is_some() as u32 }
        at "it.into()" with "is hidden";
    a_plain_method_of_a_borrowed_iterator(x) { (&mut Countdown(x)).count() as u32 } at ".count()" with "an inherent method hides";
    a_function_with_its_types_name(x) { lookalike::Metres(x).0 } at "lookalike::Metres" with "`snake_case`";
    a_later_attribute_macro(x) { rewritten(x) } at "rewritten(x)" with "`#[rustversion::stable]`";
    one_on_a_method(x) { Yards(x).rewritten() } at ".rewritten()" with "`#[rustversion::stable]`";
    one_that_could_add_a_method(x) { Yards(x).provided() } at ".provided()" with "not marked `#[device]`";
    one_on_an_impl(x) { Metres(x).in_a_rewritten_impl() } at ".in_a_rewritten_impl()" with "`#[rustversion::stable]`";
}

#[test]
fn a_plain_function_of_an_inner_block_is_not_the_outer_one() {
    #[device]
    fn step(x: impl Into<u32>) -> u32 {
        x.into() + 1
    }
    #[kernel]
    fn outer(#[each] x: &mut u32) {
        *x = step(*x);
    }
    assert!(outer::spirv(&Target::VULKAN_1_1).is_ok());
    {
        fn step(x: u32) -> u32 {
            x + 2
        }
        #[kernel]
        fn inner(#[each] x: &mut u32) {
            *x = step(*x);
        }
        let error = inner::spirv(&Target::VULKAN_1_1).unwrap_err().to_string();
        assert!(error.contains("only the one that it hides is"), "{error}");
    }
}

#[device]
fn swapped(x: u8) -> u8 {
    use Result::{Err as Ok, Ok as Err};
    match if x > 9 { Ok(x) } else { Err(x) } {
        Ok(large) => large / 2,
        Err(small) => small + 100,
    }
}

#[device]
fn namesakes(x: u8) -> u8 {
    use Maybe::*;
    let maybe = if x > 9 { Some(x) } else { None };
    if let Some(value) = maybe { value } else { 1 }
}

/// Ordinary code that a witness must let through.
#[device]
mod ordinary {
    use Command::*;

    #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Command {
        #[default]
        Default,
        Clone,
    }

    pub struct Inches(pub u32);

    impl Inches {
        pub fn into<T: From<u32>>(self) -> T {
            T::from(self.0 * 25)
        }
    }

    impl From<&[u8]> for Inches {
        fn from(bytes: &[u8]) -> Self {
            Self(bytes[1] as u32)
        }
    }

    pub fn commands(x: u8) -> bool {
        (if x > 9 { Clone } else { Default }) > Default
    }

    pub fn from_slices(x: u8) -> u64 {
        let bytes = [1, x, 3, 4];
        let pair: [u8; 2] = bytes[1..3].try_into().unwrap();
        let inches: Inches = bytes[..2].into();
        let long: u64 = inches.into();
        long + pair[0] as u64
    }

    pub fn narrowed<T>(x: u32) -> Option<T>
    where
        u32: TryInto<T>,
    {
        x.try_into().ok()
    }

    pub fn coerced(x: u8) -> u8 {
        let row = [x, 2];
        let Some(slice): Option<&[u8]> = Some(&row) else { return 0 };
        slice[0]
    }

    pub fn named_as_its_function(x: u32) -> u32 {
        let twice = twice(x);
        fn twice(x: u32) -> u32 {
            x * 2
        }
        spirula::glam::u32::UVec2 { x, y: twice }.y
    }
}

agree_on_each! {
    exact fn witnesses_pass_ordinary_code(a: u8, _b: bool) {} [
        ordinary::commands(a), ordinary::from_slices(a), ordinary::narrowed::<i8>(a as u32).unwrap_or(-1),
        ordinary::coerced(a), ordinary::named_as_its_function(a as u32),
    ]

    exact fn what_rustc_takes(a: u8, _b: bool) {
        let x = a as u32;
        let mut counted = 0;
        for step in Countdown(x % 4) {
            counted += step;
        }
    } [
        swapped(a), namesakes(a), Yards(x).into(), widened(Metres(x)), <Metres as Into<u32>>::into(Metres(x)), counted,
        rewritten_first(x), (0..x % 4).into_iter().sum::<u32>(),
    ]
}
