//! A dependency of a dependency.

#[macro_export]
macro_rules! stepped {
    ($value:expr) => {{
        let step = $crate::step();
        $value * step
    }};
}

pub fn step() -> u32 {
    5
}

pub trait Reading {
    fn reading(&self) -> u32;
}

pub trait Twice {
    fn twice(&self) -> u32;
}

impl<T: crate::Reading + ?Sized> Twice for T {
    fn twice(&self) -> u32 {
        self.reading() * 2
    }
}
