//! Numbers that are types.

#[derive(Default)]
pub struct Zero;

pub struct Next<N>(pub N);

pub type Six = Next<Next<Next<Next<Next<Next<Zero>>>>>>;

pub trait Number {
    const VALUE: u32;

    fn value() -> u32;
}

impl Number for Zero {
    const VALUE: u32 = 0;

    fn value() -> u32 {
        0
    }
}

impl<N: Number> Number for Next<N> {
    const VALUE: u32 = N::VALUE + 1;

    fn value() -> u32 {
        N::value() + 1
    }
}
