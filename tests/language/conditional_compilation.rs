//! `#[cfg]` inside device code.

use spirula::prelude::*;

#[device]
struct Settings {
    #[cfg(test)]
    gain: u32,
    #[cfg(not(test))]
    gain: String,
}

#[device]
#[derive(Clone, Copy)]
enum Mode {
    #[cfg(false)]
    Gone,
    Kept,
    Last,
}

#[device]
mod items {
    #[cfg(test)]
    pub fn version(#[cfg(false)] _gone: u32) -> u32 {
        1
    }

    #[cfg(not(test))]
    pub fn version() -> u32 {
        missing()
    }
}

agree! {
    fn everywhere(a: u32, b: u32) -> u32 {
        let mut x = a;
        #[cfg(false)]
        let x = vec![1];
        #[cfg(test)]
        {
            x += 2;
        }
        #[cfg(false)]
        assert!(false);
        let Settings { #[cfg(test)] gain, .. } = Settings { #[cfg(test)] gain: b, #[cfg(false)] other: 1 };
        let mode = [#[cfg(false)] Mode::Gone, Mode::Kept, Mode::Last][b as usize % 2];
        let arm = match mode { #[cfg(false)] Mode::Gone => 5, Mode::Kept => 6, Mode::Last => 7 };
        let span = std::ops::Range { start: a, ..(0..b) };
        x * gain + span.end + arm + mode as u32 + items::version() + cfg!(test) as u32
    }
}
