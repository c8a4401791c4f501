//! A vector clock whose copies share their parts, so that a launch of millions of invocations can afford them.

use std::rc::Rc;

const CHILDREN: u64 = 4;

/// A time for each key, which is zero until it is raised. It is a tree in which a key's digits lead to its node.
#[derive(Clone, Default)]
pub(super) struct Clock(Option<Rc<Node>>);

#[derive(Clone, Default)]
struct Node {
    time: u32,
    children: [Clock; CHILDREN as usize],
}

/// The child that leads to `key`, and the key within that child. The node itself has key 0.
fn step(key: u64) -> Option<(usize, u64)> {
    key.checked_sub(1).map(|rest| ((rest % CHILDREN) as usize, rest / CHILDREN))
}

impl Clock {
    pub(super) fn get(&self, mut key: u64) -> u32 {
        let mut clock = self;
        while let Some(node) = &clock.0 {
            let Some((child, rest)) = step(key) else { return node.time };
            clock = &node.children[child];
            key = rest;
        }
        0
    }

    pub(super) fn raise(&mut self, key: u64, time: u32) {
        let node = Rc::make_mut(self.0.get_or_insert_default());
        match step(key) {
            Some((child, rest)) => node.children[child].raise(rest, time),
            None => node.time = node.time.max(time),
        }
    }

    /// Raises each time to that of `other`. It takes time only for the parts that the two don't share.
    pub(super) fn join(&mut self, other: &Self) {
        *self = self.joined(other);
    }

    fn joined(&self, other: &Self) -> Self {
        let (a, b) = match (&self.0, &other.0) {
            (None, _) => return other.clone(),
            (Some(a), Some(b)) if !Rc::ptr_eq(a, b) => (a, b),
            _ => return self.clone(),
        };
        let children: [Self; _] = std::array::from_fn(|child| a.children[child].joined(&b.children[child]));
        let time = a.time.max(b.time);
        let address = |clock: &Self| clock.0.as_ref().map(Rc::as_ptr);
        let is_result =
            |node: &&Rc<Node>| node.time == time && node.children.iter().map(address).eq(children.iter().map(address));
        Self(Some([b, a].into_iter().find(is_result).cloned().unwrap_or_else(|| Rc::new(Node { time, children }))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_behave_as_arrays_of_times() {
        const KEYS: usize = 100;
        let mut clocks = vec![(Clock::default(), [0; KEYS]); 5];
        let mut seed = 1u64;
        let mut below = |limit: usize| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) as usize % limit
        };
        for _ in 0..2000 {
            let (other, other_times) = clocks[below(5)].clone();
            let (clock, times) = &mut clocks[below(5)];
            if below(3) == 0 {
                clock.join(&other);
                *times = std::array::from_fn(|key| times[key].max(other_times[key]));
            } else {
                let key = below(KEYS);
                let time = below(10_000) as u32;
                clock.raise(key as u64, time);
                times[key] = times[key].max(time);
            }
            for (clock, times) in &clocks {
                assert!((0..KEYS as u64).map(|key| clock.get(key)).eq(*times));
            }
        }
    }
}
