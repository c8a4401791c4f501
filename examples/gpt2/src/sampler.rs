//! Chooses the next token on the device, so that only its id comes back to the host.
//!
//! Add Gumbel noise, scaled by the temperature, to each logit: the highest sum is then a sample of their softmax. So
//! sampling is one reduction, as a greedy choice is.

use anyhow::{Result, ensure};
use spirula::algorithms::{self, Philox};
use spirula::prelude::*;

pub struct Sampler {
    temperature: f32,
    random: Philox,
    /// How many tokens it has chosen.
    step: u32,
}

impl Sampler {
    /// At a `temperature` of 0 it always takes the likeliest token.
    pub fn new(temperature: f32, seed: u64) -> Result<Self> {
        ensure!((0.0..=1000.0).contains(&temperature), "the temperature is {temperature}, but must be from 0 to 1000");
        Ok(Self { temperature, random: Philox::new(seed), step: 0 })
    }

    /// Waits for `logits`, and gives a token.
    pub fn choose(&mut self, logits: &BufferSlice<f32>) -> Result<u32> {
        let device = logits.device();
        let mut candidates = device.scratch(logits.len())?;
        nominate::launch(&device, logits, self.temperature, self.random, self.step, &mut candidates)?;
        self.step += 1;
        let nobody = Candidate { token: 0, score: f32::NEG_INFINITY };
        let best = algorithms::reduce(&candidates, nobody, device_fn!(better))?;
        ensure!(best.score.is_finite(), "the logits overflowed: the weights are corrupt, or too large for their type");
        Ok(best.token)
    }
}

#[device]
#[derive(Clone, Copy)]
struct Candidate {
    token: u32,
    score: f32,
}

/// The reduction keeps the order of its elements, so a tie goes to the lower token.
#[device]
fn better(first: Candidate, second: Candidate) -> Candidate {
    if second.score > first.score { second } else { first }
}

#[kernel]
fn nominate(#[each] logit: f32, temperature: f32, random: Philox, step: u32, #[each] candidate: &mut Candidate) {
    let token = global_id().x;
    let uniform = random.stream([token, step]).next_uniform();
    let gumbel = -(-uniform.max(f32::MIN_POSITIVE).ln()).ln();
    // A logit that has gone wrong wins, so that the host hears of it.
    let score = if logit.is_finite() { logit + temperature * gumbel } else { f32::INFINITY };
    *candidate = Candidate { token, score };
}
