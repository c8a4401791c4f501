//! Counter-based random numbers, which are the same bit for bit on every device and on the host.
//!
//! The generator is Philox4x32-10, from Salmon and others, "Parallel random numbers: as easy as 1, 2, 3" (2011). It
//! scrambles a counter under a key, so any number of a sequence can be had without those before it.
//!
//! Each number takes one word of the sequence. The conversions to floats use only integers, casts, `+`, `-` and `*`,
//! and meet no denormal. So they ask of a device only that it round to the nearest, as the host does.

use spirula::prelude::*;
use spirula::{Element, Error};

const ROUNDS: u32 = 10;
const MULTIPLIERS: [u32; 2] = [0xd251_1f53, 0xcd9e_8d57];

/// What each round adds to the key: the fractions of the golden ratio and of √3.
const KEY_STEPS: [u32; 2] = [0x9e37_79b9, 0xbb67_ae85];

/// The words that one counter gives.
const BLOCK: usize = 4;

/// A generator of random numbers for kernels and for the host: Philox4x32-10. It is not for cryptography.
///
/// A seed has 2⁶⁴ independent streams of 2⁶⁶ numbers. Make a generator on the host, pass it to a kernel, and give each
/// invocation a stream of its own.
///
/// ```
/// use spirula::{algorithms::Philox, prelude::*};
///
/// #[kernel]
/// fn jitter(random: Philox, #[each] x: &mut f32) {
///     *x += random.stream([global_id().x, 0]).next_normal();
/// }
///
/// let device = Device::new()?;
/// let mut x = device.zeroed(100)?;
/// jitter::launch(&device, Philox::new(42), &mut x)?;
/// assert_eq!(x.to_vec()?[7], Philox::new(42).stream([7, 0]).next_normal());
/// # Ok::<(), spirula::Error>(())
/// ```
#[device]
#[derive(Clone, Copy, Debug)]
pub struct Philox {
    key: [u32; 2],
    stream: [u32; 2],
    /// The index of the next block in the stream, with its low word first.
    block: [u32; 2],
    /// The first `unused` of these are the rest of the last block.
    words: [u32; BLOCK],
    unused: u32,
}

impl Philox {
    /// The start of stream `[0, 0]` of `seed`. Kernels have [`from_key`](Self::from_key), which needs no `Int64`.
    pub fn new(seed: u64) -> Self {
        Self::from_key([seed as u32, (seed >> u32::BITS) as u32])
    }
}

#[device]
impl Philox {
    /// The start of stream `[0, 0]` of the seed that has these low and high words.
    pub fn from_key(key: [u32; 2]) -> Self {
        Self { key, stream: [0; 2], block: [0; 2], words: [0; BLOCK], unused: 0 }
    }

    /// The start of another stream of the same seed. One word might name the invocation, and the other the launch.
    #[must_use = "this generator stays as it is"]
    pub fn stream(self, stream: [u32; 2]) -> Self {
        Self { stream, ..Self::from_key(self.key) }
    }

    /// The same stream from its number `4 * block`, counted from its start. The low word of `block` comes first.
    #[must_use = "this generator stays as it is"]
    pub fn at_block(self, block: [u32; 2]) -> Self {
        Self { block, ..self.stream(self.stream) }
    }

    /// The next 32 random bits.
    pub fn next_u32(&mut self) -> u32 {
        if self.unused == 0 {
            self.words = self.next_block();
            self.unused = BLOCK as u32;
        }
        // Moving the words keeps them in registers, where an index would not.
        let [first, second, third, fourth] = self.words;
        self.words = [second, third, fourth, 0];
        self.unused -= 1;
        first
    }

    /// The next number, as one of the multiples of 2⁻²⁴ in `0.0..1.0`, which are all equally likely.
    pub fn next_uniform(&mut self) -> f32 {
        (self.next_u32() >> (u32::BITS - f32::MANTISSA_DIGITS)) as f32 * (f32::EPSILON / 2.0)
    }

    /// The next number, from the standard normal distribution. It is [`normal_from_bits`] of the next bits.
    pub fn next_normal(&mut self) -> f32 {
        normal_from_bits(self.next_u32())
    }

    fn next_block(&mut self) -> [u32; BLOCK] {
        let mut words = [self.block[0], self.block[1], self.stream[0], self.stream[1]];
        let mut key = self.key;
        #[unroll]
        for _ in 0..ROUNDS {
            let (first_low, first_high) = words[0].carrying_mul(MULTIPLIERS[0], 0);
            let (third_low, third_high) = words[2].carrying_mul(MULTIPLIERS[1], 0);
            words = [third_high ^ words[1] ^ key[0], third_low, first_high ^ words[3] ^ key[1], first_low];
            key = [key[0].wrapping_add(KEY_STEPS[0]), key[1].wrapping_add(KEY_STEPS[1])];
        }
        let low = self.block[0].wrapping_add(1);
        self.block = [low, self.block[1].wrapping_add(u32::from(low == 0))];
        words
    }
}

// Each polynomial interpolates its function at Chebyshev nodes, to a relative error below 7e-8. The highest power is
// first.

/// `ln(1 + t) / t`, for `1 + t` from √½ to √2.
const LOGARITHM: [f32; 9] = [
    8.533313e-2,
    -1.4269258e-1,
    1.4977401e-1,
    -1.6577993e-1,
    1.9955933e-1,
    -2.5001353e-1,
    3.3334193e-1,
    -4.9999997e-1,
    1.0,
];

/// `√2 erf⁻¹(x) / x` in powers of `w - CENTRE_ORIGIN`, where `w = -ln(1 - x²)` is below `TAIL_START`.
const CENTRE: [f32; 10] = [
    -1.2631651e-8,
    3.3002042e-8,
    6.620377e-7,
    -4.898815e-6,
    -7.0320634e-6,
    3.0879266e-4,
    -1.7716227e-3,
    -5.9077255e-3,
    3.4880203e-1,
    2.1233134,
];
const CENTRE_ORIGIN: f32 = 2.5;

/// The same in powers of `w - TAIL_ORIGIN`, for `w` from `TAIL_START` to its greatest value, 21.5.
const TAIL: [f32; 12] = [
    -5.1042114e-14,
    8.913179e-13,
    -2.550071e-12,
    -2.229159e-11,
    2.81002e-10,
    -1.0170247e-8,
    2.6803002e-7,
    -5.7881716e-6,
    1.3117082e-4,
    -3.6277822e-3,
    1.9584544e-1,
    4.9166994,
];
const TAIL_ORIGIN: f32 = 13.25;
const TAIL_START: f32 = 5.0;

/// Turns uniform bits into a number from the standard normal distribution, by the inverse of its distribution function.
///
/// The highest bit is the sign. The rest, `k`, give the magnitude that a share of `(k + ½) / 2³¹` of all magnitudes are
/// below, to a relative error under 4e-7. So the result is never zero, and lies within ±6.34.
#[device]
pub fn normal_from_bits(bits: u32) -> f32 {
    const SIGN: u32 = 1 << 31;
    const UNIT: f32 = 1.0 / (1u64 << 32) as f32;
    let share = (bits << 1 | 1) as f32 * UNIT;
    // Taking this from the bits keeps the digits that `1.0 - share` would lose in the tail.
    let rest = (!bits << 1 | 1) as f32 * UNIT;
    // The quotient is smooth in this variable, as Giles shows in "Approximating the erfinv function" (2011).
    let w = -logarithm(rest * (1.0 + share));
    let quotient =
        if w < TAIL_START { polynomial(CENTRE, w - CENTRE_ORIGIN) } else { polynomial(TAIL, w - TAIL_ORIGIN) };
    f32::from_bits((share * quotient).to_bits() | bits & SIGN)
}

/// The natural logarithm of a positive normal number. The host's `ln` may differ from a device's in the last place.
#[device]
fn logarithm(x: f32) -> f32 {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    const LEAST_FACTOR: i32 = core::f32::consts::FRAC_1_SQRT_2.to_bits() as i32;
    let bits = x.to_bits() as i32;
    let exponent = (bits - LEAST_FACTOR) >> FRACTION_BITS;
    let t = f32::from_bits((bits - (exponent << FRACTION_BITS)) as u32) - 1.0;
    exponent as f32 * core::f32::consts::LN_2 + t * polynomial(LOGARITHM, t)
}

#[device]
fn polynomial<const N: usize>(coefficients: [f32; N], x: f32) -> f32 {
    let mut sum = coefficients[0];
    #[unroll]
    for &coefficient in &coefficients[1..] {
        sum = sum * x + coefficient;
    }
    sum
}

#[kernel(workgroup_size = 128)]
fn generate<T: Element + Copy, F: Fn(&mut Philox) -> T>(key: [u32; 2], next: F, #[chunks(BLOCK)] chunk: &mut [T]) {
    let mut random = Philox::from_key(key).at_block([global_id().x, 0]);
    #[unroll]
    for index in 0..BLOCK {
        let number = next(&mut random);
        if let Some(element) = chunk.get_mut(index) {
            *element = number;
        }
    }
}

/// Fills `output` with random bits: what [`Philox::new(seed)`](Philox::new) gives from [`next_u32`](Philox::next_u32).
///
/// So each element depends only on the seed and on its index in the view. It takes no scratch memory.
///
/// # Errors
///
/// The view is out of range, or the device is lost.
pub fn fill_bits(output: &mut BufferSlice<u32>, seed: u64) -> Result<(), Error> {
    generate::launch(
        &output.device(),
        Philox::new(seed).key,
        device_fn!(|random: &mut Philox| random.next_u32()),
        output,
    )
}

/// As [`fill_bits`], with the numbers of [`next_uniform`](Philox::next_uniform), which are in `0.0..1.0`.
///
/// # Errors
///
/// As for [`fill_bits`].
pub fn fill_uniform(output: &mut BufferSlice<f32>, seed: u64) -> Result<(), Error> {
    generate::launch(
        &output.device(),
        Philox::new(seed).key,
        device_fn!(|random: &mut Philox| random.next_uniform()),
        output,
    )
}

/// As [`fill_bits`], with the numbers of [`next_normal`](Philox::next_normal), which have mean 0 and variance 1.
///
/// ```
/// use spirula::{Device, algorithms};
///
/// let mut noise = Device::new()?.zeroed(1000)?;
/// algorithms::fill_normal(&mut noise, 42)?;
/// assert_eq!(noise.to_vec()?[0], algorithms::Philox::new(42).next_normal());
/// # Ok::<(), spirula::Error>(())
/// ```
///
/// # Errors
///
/// As for [`fill_bits`].
pub fn fill_normal(output: &mut BufferSlice<f32>, seed: u64) -> Result<(), Error> {
    generate::launch(
        &output.device(),
        Philox::new(seed).key,
        device_fn!(|random: &mut Philox| random.next_normal()),
        output,
    )
}
