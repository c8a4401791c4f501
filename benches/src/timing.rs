//! Measures two things in turns, so that whatever else the machine does falls on both alike.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::Outcome;

/// Whether to run one pair of each row, to see that it works. No goal is judged by that.
pub static IS_TRIAL: AtomicBool = AtomicBool::new(false);

/// How long to go on, and what the figures are in.
#[derive(Clone, Copy)]
pub struct Plan {
    pub unit: &'static str,
    /// These pairs come first, and are left out.
    pub warm_up: usize,
    pub min_pairs: usize,
    pub min_duration: Duration,
}

impl Plan {
    pub const TIME: Self = Self { unit: "ms", warm_up: 2, min_pairs: 12, min_duration: Duration::from_secs(4) };

    /// For what takes long, or is the same each time.
    pub const fn exactly(pairs: usize, unit: &'static str) -> Self {
        Self { unit, warm_up: 0, min_pairs: pairs, min_duration: Duration::ZERO }
    }

    /// Calls both equally often, and lets each go first in every other pair. Each gives its own figure.
    pub fn compare(
        self,
        mut ours: impl FnMut() -> Outcome<f64>,
        mut theirs: impl FnMut() -> Outcome<f64>,
    ) -> Outcome<Comparison> {
        let Self { unit, warm_up, min_pairs, min_duration } =
            if IS_TRIAL.load(Relaxed) { Self::exactly(1, self.unit) } else { self };
        let start = Instant::now();
        let mut pairs = Vec::new();
        while pairs.len() < warm_up + min_pairs || start.elapsed() < min_duration {
            // Fields are evaluated in the order that they are written.
            pairs.push(match pairs.len() % 2 {
                0 => Pair { ours: ours()?, theirs: theirs()? },
                _ => Pair { theirs: theirs()?, ours: ours()? },
            });
        }
        let pairs = &pairs[warm_up..];
        Ok(Comparison {
            unit,
            ours: Spread::of(pairs.iter().map(|pair| pair.ours)),
            theirs: Spread::of(pairs.iter().map(|pair| pair.theirs)),
            ratio: Spread::of(pairs.iter().map(|pair| pair.ours / pair.theirs)),
            pairs: pairs.len(),
        })
    }
}

/// The quartiles of some samples.
#[derive(Clone, Copy)]
pub struct Spread {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Spread {
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        let mut samples: Vec<_> = samples.into_iter().collect();
        samples.sort_by(f64::total_cmp);
        let [low, median, high] = [1, 2, 3].map(|quarter| samples[samples.len() * quarter / 4]);
        Self { low, median, high }
    }
}

/// The median to three digits, then any spread in brackets.
impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { low, median, high } = self;
        let places = (2.0 - median.log10().floor()).clamp(0.0, 4.0) as usize;
        write!(f, "{median:.places$}")?;
        if low == high { Ok(()) } else { write!(f, " ({low:.places$}-{high:.places$})") }
    }
}

#[derive(Clone, Copy)]
pub struct Comparison {
    pub unit: &'static str,
    pub ours: Spread,
    pub theirs: Spread,
    /// Our figure over theirs, taken within each pair of neighbouring runs.
    pub ratio: Spread,
    pub pairs: usize,
}

struct Pair {
    ours: f64,
    theirs: f64,
}

/// Compares by the wall clock.
pub fn compare(mut ours: impl FnMut() -> Outcome<()>, mut theirs: impl FnMut() -> Outcome<()>) -> Outcome<Comparison> {
    Plan::TIME.compare(|| milliseconds(&mut ours), || milliseconds(&mut theirs))
}

pub fn milliseconds(run: impl FnOnce() -> Outcome<()>) -> Outcome<f64> {
    let start = Instant::now();
    run()?;
    Ok(start.elapsed().as_secs_f64() * 1e3)
}
