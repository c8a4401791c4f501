//! What a driver says of the code that it has made.

use std::fmt;

/// What a driver has made of a kernel. Each driver has its own names, and some say nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Statistics {
    /// Such as registers, spills and occupancy.
    pub figures: Vec<Statistic>,
    /// Such as the ISA.
    pub listings: Vec<Listing>,
}

/// One number in [`Statistics`].
#[derive(Clone, Debug)]
pub struct Statistic {
    /// The driver's name for it.
    pub name: String,
    /// What the driver says that it is.
    pub description: String,
    /// A truth is 0 or 1.
    pub value: f64,
}

/// One text in [`Statistics`].
#[derive(Clone, Debug)]
pub struct Listing {
    /// The driver's name for it.
    pub name: String,
    /// The code.
    pub text: String,
}

impl Statistics {
    /// The figure of this name.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.figures.iter().find(|figure| figure.name == name).map(|figure| figure.value)
    }
}

/// A line for each figure.
impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.figures.iter().map(|figure| figure.name.len()).max().unwrap_or(0);
        self.figures.iter().try_for_each(|it| writeln!(f, "{:width$} {:>10}  {}", it.name, it.value, it.description))
    }
}
