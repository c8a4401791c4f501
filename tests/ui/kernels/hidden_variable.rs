use spirula::prelude::*;

#[device]
mod steps {
    pub fn step(x: u32) -> u32 {
        x + 100
    }
}

#[device]
fn by_a_glob(x: u32) -> u32 {
    let step = |x: u32| x + 1;
    step(x) + {
        use steps::*;
        step(x)
    }
}

use steps::step as next;

// The macro's `next` is the function, whatever the caller names its variable.
macro_rules! by_hygiene {
    ($variable:ident) => {
        #[device]
        fn by_hygiene(x: u32) -> [u32; 1] {
            let $variable = |x: u32| x + 1;
            [x].map(next).map($variable)
        }
    };
}

by_hygiene!(next);

fn main() {}
