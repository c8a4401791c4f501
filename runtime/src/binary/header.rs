//! The five words that start a module, and what to say about a file that lacks them.

use super::MAX_BOUND;
use crate::Error;
use crate::ir::Version;

pub(super) const MAGIC: u32 = 0x0723_0203;
pub(super) const HEADER_WORDS: usize = 5;
const UNREGISTERED_GENERATOR: u32 = 0;

pub(super) struct Header {
    pub version: Version,
    /// Above every id.
    pub bound: u32,
}

impl Header {
    pub fn read(words: &[u32]) -> Result<Self, Error> {
        let fail = |offset, message| Error::Binary { message, offset };
        if words.first() != Some(&MAGIC) {
            return Err(foreign(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>()));
        }
        let &[_, version, _generator, bound, reserved, ..] = words else {
            return Err(fail(words.len(), format!("the module is cut short in its header of {HEADER_WORDS} words")));
        };
        let version = Version::from_word(version)
            .ok_or_else(|| fail(1, format!("{version:#x} is no version from 1.0 to 1.6")))?;
        if bound > MAX_BOUND {
            return Err(fail(3, format!("the id bound is {bound}, and the limit is {MAX_BOUND}")));
        }
        if reserved != 0 {
            return Err(fail(4, format!("this word is reserved and must be 0, but is {reserved}")));
        }
        Ok(Self { version, bound })
    }

    pub fn words(&self) -> [u32; HEADER_WORDS] {
        [MAGIC, self.version.word(), UNREGISTERED_GENERATOR, self.bound, 0]
    }
}

/// The words of a file that starts as SPIR-V of either byte order does.
pub(crate) fn words_of(bytes: &[u8]) -> Result<Vec<u32>, Error> {
    let (words, rest) = bytes.as_chunks();
    if !matches!(words.first(), Some(&first) if first == MAGIC.to_le_bytes() || first == MAGIC.to_be_bytes()) {
        return Err(foreign(bytes));
    }
    if !rest.is_empty() {
        let message = format!("the module is cut short: its {} bytes are not a whole number of words", bytes.len());
        return Err(Error::Binary { message, offset: words.len() });
    }
    Ok(words.iter().copied().map(u32::from_le_bytes).collect())
}

fn foreign(bytes: &[u8]) -> Error {
    let holds = |sign: &str| bytes.windows(sign.len()).any(|window| window == sign.as_bytes());
    let cause = if bytes.is_empty() {
        "it is empty"
    } else if holds("OpCapability") || holds("OpMemoryModel") {
        "it looks like the assembly of SPIRV-Tools; run `spirv-as` on it first"
    } else if holds("#version") {
        "it looks like GLSL; compile it first, as with `glslang -V`"
    } else if holds("spirv.module") {
        "it looks like a module in text; parse it instead"
    } else {
        "it doesn't start with the word 0x07230203"
    };
    Error::Binary { message: format!("this is not SPIR-V: {cause}"), offset: 0 }
}
