//! Finds the cheapest things that together meet a list of demands, each of which any one of several things meets.

/// The search gives up on a better answer after this many steps. Its first answer is the greedy one.
const MOST_STEPS: usize = 10_000;

pub(super) struct Cover<'a, T> {
    /// The choices for each demand, the preferred first. None is empty.
    pub demands: &'a [Vec<T>],
    /// Whether having the first thing gives the second too.
    pub gives: &'a dyn Fn(T, T) -> bool,
    pub cost: &'a dyn Fn(T) -> u32,
}

struct Search<T> {
    chosen: Vec<T>,
    best: Option<(u32, Vec<T>)>,
    steps: usize,
}

impl<T: Copy + PartialEq> Cover<'_, T> {
    /// No thing in the answer gives another.
    pub fn cheapest(&self) -> Vec<T> {
        let mut search = Search { chosen: Vec::new(), best: None, steps: 0 };
        self.extend(&mut search, 0);
        let all = search.best.map(|(_, best)| best).unwrap_or_default();
        let is_given = |narrow| all.iter().any(|&wide| wide != narrow && (self.gives)(wide, narrow));
        all.iter().copied().filter(|&thing| !is_given(thing)).collect()
    }

    fn extend(&self, search: &mut Search<T>, cost: u32) {
        search.steps += 1;
        if search.best.as_ref().is_some_and(|(best, _)| cost >= *best || search.steps > MOST_STEPS) {
            return;
        }
        let is_met = |choices: &[T]| choices.iter().any(|&it| search.chosen.iter().any(|&had| (self.gives)(had, it)));
        let Some(choices) = self.demands.iter().filter(|choices| !is_met(choices)).min_by_key(|choices| choices.len())
        else {
            search.best = Some((cost, search.chosen.clone()));
            return;
        };
        for &choice in choices {
            search.chosen.push(choice);
            self.extend(search, cost + (self.cost)(choice));
            search.chosen.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_thing_that_meets_two_demands_beats_the_first_choice_of_each() {
        let cheapest = |demands: &[Vec<char>]| Cover { demands, gives: &|a, b| a == b, cost: &|_| 1 }.cheapest();
        assert_eq!(cheapest(&[vec!['a', 'c'], vec!['b', 'c']]), ['c']);
        assert_eq!(cheapest(&[vec!['a', 'c'], vec!['b', 'd']]), ['a', 'b']);
    }
}
