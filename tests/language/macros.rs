//! `macro_rules!` in a kernel means what rustc expands it to.

use spirula::prelude::*;
use spirula_tests::errors::{host_panic_of, panic_of};

#[device]
macro_rules! squared {
    ($value:expr) => {{
        let x = $value;
        x * x
    }};
}

#[device]
macro_rules! newtype {
    ($name:ident) => {
        pub struct $name(pub u32);

        impl $name {
            pub fn inner_squared(&self) -> u32 {
                squared!(self.0)
            }
        }
    };
}

#[device]
macro_rules! getter {
    ($name:ident + $step:expr) => {
        fn $name(&self) -> u32 {
            let own = self.0;
            own + squared!($step)
        }
    };
}

#[device]
mod subjects {
    newtype!(Metres);

    macro_rules! sum {
        () => { 0 };
        ($first:expr $(, $rest:expr)* $(,)?) => { $first + sum!($($rest),*) };
    }

    macro_rules! kind_of {
        (7) => {
            1
        };
        ($_:literal) => {
            2
        };
        ($_:ident) => {
            3
        };
        ($_:expr) => {
            4
        };
    }

    macro_rules! forwarded {
        ($value:expr) => {
            kind_of!($value)
        };
    }

    macro_rules! table {
        ($($key:pat => [$($term:expr),+];)* @ $subject:expr) => {
            match $subject { $($key => 0 $(^ $term)+,)* _ => 9 }
        };
    }

    macro_rules! through {
        ($value:expr, $ty:ty) => {
            $value as $ty as u32
        };
    }

    macro_rules! repeated {
        ($count:expr, $body:block) => {
            'turns: for turn in 0.. {
                if turn == $count {
                    break 'turns;
                }
                $body
            }
        };
    }

    macro_rules! declare {
        ($name:ident = $value:expr) => {
            let x = $value;
            let $name = x + 1;
        };
    }

    macro_rules! doubled {
        ($value:expr) => {
            twice($value)
        };
    }

    macro_rules! low {
        () => {
            0 | 1
        };
    }

    fn twice(x: u32) -> u32 {
        x * 2
    }

    pub trait Steps {
        fn far(&self) -> u32 {
            0
        }
    }

    impl Steps for Metres {
        getter!(far + 3);
    }

    pub fn rules(a: u32, b: u32) -> u32 {
        let kinds = [kind_of!(7), kind_of!(-7), kind_of!(a), kind_of!(a + b), forwarded!(7), forwarded!(a)];
        let chosen = table!(low!() => [a, b]; 2 | 3 => [5]; @ a % 5);
        sum!(a, b, 1,) * 2 + kinds[b as usize % 6] + chosen + through!(a + b, i8) + matches!(a, low!()) as u32
    }

    pub fn hygiene(x: u32, b: u32) -> u32 {
        let (mut turn, twice) = (b % 4, 3);
        'turns: for _ in 0..2 {
            repeated!(3, {
                turn += squared!(squared!(x) + x);
                if turn % 3 == 0 {
                    break 'turns;
                }
            });
        }
        declare!(y = x ^ b);
        doubled!(twice) + turn + x + y
    }
}

#[device]
impl subjects::Metres {
    getter!(near + 1 + 1);
}

use subjects::Steps;

agree! {
    fn rules_match_and_repeat(a: u32, b: u32) -> u32 {
        subjects::rules(a, b)
    }

    fn a_fragment_ends_where_it_does_for_rustc(a: u32, b: u32) -> u32 {
        macro_rules! bracketed {
            (<$ty:ty>) => { size_of::<$ty>() as u32 };
            ($($other:tt)*) => { 100 };
        }
        macro_rules! visible {
            ($visibility:vis) => { 1 };
            () => { 2 };
        }
        bracketed!(<Option<u32>>) * a + visible!() * b + visible!(pub)
    }

    fn variables_and_labels_are_hygienic(a: u32, b: u32) -> u32 {
        subjects::hygiene(a, b)
    }

    fn macros_write_items_and_methods(a: u32, b: u32) -> u32 {
        subjects::Metres(a).inner_squared() ^ subjects::Metres(b).far() ^ subjects::Metres(a).near()
    }

    fn a_macro_sees_the_variables_at_its_definition(a: u32, b: u32) -> u32 {
        let x = a;
        macro_rules! earlier {
            () => {
                x
            };
        }
        let x = b;
        earlier!() * 3 + x + concat!("a", stringify!(b)).len() as u32
    }
}

#[device]
macro_rules! below {
    ($value:expr, $limit:expr) => {{
        let limit = $limit;
        assert!($value < limit, "{} reached {limit}", $value);
    }};
}

#[kernel]
fn checked(limit: u32, other: u32) {
    below!(limit, 5);
    assert!(squared!(other) < 10);
}

#[test]
fn messages_are_the_hosts() {
    let device = Device::cpu();
    for [limit, other] in [[7, 0], [0, 4]] {
        let outcome = checked::launch(&device, 1, limit, other).and_then(|()| device.wait());
        assert_eq!(Some(panic_of(outcome)), host_panic_of(|| checked(limit, other)));
    }
}
