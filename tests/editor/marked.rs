pub fn half(x: f32) -> f32 {
    // type `x.` for sqrt
    // hover `x` for x: f32
    x / 2.0
}

pub struct Pair {
    pub first: f32,
    #[flat]
    pub second: f32,
}
