//! Random trees come back as they were written. `schema!` derives their generator too, so it knows every variant.

use crate::Routine;
use fastrand::Rng;
use std::rc::Rc;

/// Makes a node. With no `depth` left, it takes each enum's first variant, and leaves lists and options empty.
pub trait Random {
    fn random(rng: &mut Rng, depth: usize) -> Self;
}

macro_rules! random {
    ($name:ident: $($($path:ident)::+ { $($field:ident),* })*) => {
        impl crate::tests::Random for $name {
            fn random(rng: &mut fastrand::Rng, depth: usize) -> Self {
                let variants: &[fn(&mut fastrand::Rng, usize) -> Self] =
                    &[$(|_rng, _depth| $($path)::+ { $($field: crate::tests::Random::random(_rng, _depth)),* }),*];
                let chosen = if depth == 0 { 0 } else { rng.usize(..variants.len()) };
                variants[chosen](rng, depth.saturating_sub(1))
            }
        }
    };
}
pub(crate) use random;

macro_rules! leaves {
    ($($(<$item:ident>)? for $ty:ty = |$rng:ident, $depth:pat_param| $value:expr;)*) => {$(
        impl$(<$item: Random>)? Random for $ty {
            fn random($rng: &mut Rng, $depth: usize) -> Self {
                $value
            }
        }
    )*};
}

leaves! {
    for bool = |rng, _| rng.bool();
    for u32 = |rng, _| rng.u32(..);
    for usize = |rng, _| rng.usize(..);
    for &'static str = |rng, _| rng.choice(["x", "0", "1", "-1.5e3", "Block", "größe"]).unwrap();
    <T> for Box<T> = |rng, depth| Self::new(T::random(rng, depth));
    <T> for Rc<T> = |rng, depth| Self::new(T::random(rng, depth));
    <T> for Option<T> = |rng, depth| (depth > 0 && rng.bool()).then(|| T::random(rng, depth));
    <T> for Vec<T> = |rng, depth| (0..rng.usize(..=depth.min(3))).map(|_| T::random(rng, depth)).collect();
}

#[test]
fn a_tree_is_read_as_it_was_written() {
    for seed in 0..2000 {
        let tree = Routine::random(&mut Rng::with_seed(seed), 9);
        let read = Routine::from_text(tree.to_text().leak());
        assert_eq!(format!("{read:?}"), format!("{:?}", Some(tree)), "seed {seed}");
    }
}

#[test]
fn a_text_with_a_word_too_few_or_too_many_is_refused() {
    for seed in 0..200 {
        let text = Routine::random(&mut Rng::with_seed(seed), 9).to_text().leak();
        let (shorter, _) = text.trim_end().rsplit_once(' ').unwrap();
        assert!(Routine::from_text(shorter).is_none(), "seed {seed}");
        assert!(Routine::from_text(format!("{text} 0").leak()).is_none(), "seed {seed}");
    }
}
