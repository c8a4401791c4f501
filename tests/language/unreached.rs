//! What kernels can't have stops only a kernel that gets there.

#![allow(dead_code, reason = "that nothing calls it is the point")]

use spirula::prelude::*;

#[device]
mod subjects {
    use core::fmt;

    pub struct Count(pub u32);

    static mut TOTAL: u32 = 0;

    impl Count {
        pub fn store(&self) {
            // SAFETY: nothing calls this.
            unsafe { self::TOTAL = self.0 };
        }

        pub fn next(&self) -> u32 {
            self.0 + 1
        }

        pub fn show(&self, out: &mut impl fmt::Write) -> fmt::Result {
            write!(out, "{}", self.0)
        }

        pub fn all(&self) -> Vec<u32> {
            (0..self.0).collect()
        }

        pub fn boxed(&self) -> impl Iterator<Item = u32> {
            vec![self.0].into_iter()
        }

        pub async fn later(&self) {}

        pub fn digits(&self) -> u32 {
            _ = self.0.to_string();
            1
        }
    }

    impl fmt::Display for Count {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.show(f)
        }
    }

    pub fn any(step: &dyn Fn()) {
        step();
    }

    #[cfg(any())]
    pub fn log(n: u32) {
        absent::log!(n)
    }

    /// It is not the one that allocates.
    pub struct Box(pub u32);

    impl Box {
        pub fn new(size: u32) -> Self {
            Self(size)
        }
    }

    pub fn size(x: u32) -> u32 {
        Box::new(x).0
    }
}

agree! {
    fn the_rest_of_a_module_runs(a: u32, b: u32) -> u32 {
        subjects::Count(a).next() ^ subjects::size(b)
    }
}

refused! {
    a_method_that_allocates(x) { subjects::Count(x).digits() } at "to_string" with "allocation";
}
