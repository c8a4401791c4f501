mod scale;

pub use self::scale::scale;

pub fn gen(x: u32) -> u32 {
    x ^ ::LEVEL
}
