//! Times two things in turns, so that whatever else the machine does falls on both alike.

use std::time::{Duration, Instant};

use crate::Outcome;

const WARM_UP_PAIRS: usize = 2;
const MIN_PAIRS: usize = 30;
const DURATION: Duration = Duration::from_secs(8);

/// The quartiles of some samples.
pub struct Spread {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Spread {
    fn of(samples: impl Iterator<Item = f64>) -> Self {
        let mut samples: Vec<_> = samples.collect();
        samples.sort_by(f64::total_cmp);
        let [low, median, high] = [1, 2, 3].map(|quarter| samples[samples.len() * quarter / 4]);
        Self { low, median, high }
    }

    /// The median, then the quartiles in brackets.
    pub fn show(&self) -> String {
        format!("{:.2} ({:.2}-{:.2})", self.median, self.low, self.high)
    }
}

/// Times are in milliseconds.
pub struct Comparison {
    pub ours: Spread,
    pub theirs: Spread,
    /// Our time over theirs, taken within each pair of neighbouring runs.
    pub ratio: Spread,
    pub pairs: usize,
}

struct Pair {
    ours: f64,
    theirs: f64,
}

/// Calls both equally often, and lets each go first in every other pair.
pub fn compare(mut ours: impl FnMut() -> Outcome<()>, mut theirs: impl FnMut() -> Outcome<()>) -> Outcome<Comparison> {
    let (start, mut pairs) = (Instant::now(), Vec::new());
    while pairs.len() < WARM_UP_PAIRS + MIN_PAIRS || start.elapsed() < DURATION {
        // Fields are evaluated in the order that they are written.
        pairs.push(match pairs.len() % 2 {
            0 => Pair { ours: time(&mut ours)?, theirs: time(&mut theirs)? },
            _ => Pair { theirs: time(&mut theirs)?, ours: time(&mut ours)? },
        });
    }
    let pairs = &pairs[WARM_UP_PAIRS..];
    Ok(Comparison {
        ours: Spread::of(pairs.iter().map(|pair| pair.ours)),
        theirs: Spread::of(pairs.iter().map(|pair| pair.theirs)),
        ratio: Spread::of(pairs.iter().map(|pair| pair.ours / pair.theirs)),
        pairs: pairs.len(),
    })
}

fn time(run: &mut impl FnMut() -> Outcome<()>) -> Outcome<f64> {
    let start = Instant::now();
    run()?;
    Ok(start.elapsed().as_secs_f64() * 1e3)
}
