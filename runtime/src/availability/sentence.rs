//! Builds a message where there is no heap, so that a failed constant can say what is wrong.

/// Text of a bounded length. What doesn't fit is left off.
pub struct Sentence {
    bytes: [u8; 2048],
    len: usize,
}

impl Sentence {
    /// No text yet.
    #[expect(clippy::new_without_default, reason = "it is made in constants")]
    pub const fn new() -> Self {
        Self { bytes: [0; _], len: 0 }
    }

    /// Appends each piece.
    pub const fn push(&mut self, mut pieces: &[&str]) {
        while let [piece, rest @ ..] = pieces {
            let (_, free) = self.bytes.split_at_mut(self.len);
            if let Some((space, _)) = free.split_at_mut_checked(piece.len()) {
                space.copy_from_slice(piece.as_bytes());
                self.len += piece.len();
            }
            pieces = rest;
        }
    }

    /// Appends a number in decimal.
    pub const fn push_number(&mut self, number: u64) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.push(&["0123456789".split_at((number % 10) as usize).1.split_at(1).0]);
    }

    /// The text so far.
    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }

    /// Fails the build with this text.
    #[track_caller]
    pub const fn fail(&self) -> ! {
        panic!("{}", self.as_str())
    }
}
