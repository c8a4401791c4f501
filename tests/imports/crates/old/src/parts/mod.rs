mod scale;

pub use self::scale::scale;
pub use base;

pub fn gen(x: u32) -> u32 {
    x ^ ::LEVEL
}
