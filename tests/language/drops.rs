//! Destructors run where, and in the order that, they do on the host.

#![allow(unused_assignments, unused_variables, clippy::let_and_return, clippy::redundant_closure_call)]
#![allow(clippy::never_loop)]
#![allow(clippy::drop_non_drop, clippy::no_effect, clippy::toplevel_ref_arg, clippy::unnecessary_operation)]

use core::cell::Cell;
use core::mem::{self, ManuallyDrop};
use guards::*;
use spirula::prelude::*;

#[device]
mod guards {
    use core::cell::Cell;

    /// A hash of events, which depends on their order.
    #[derive(Default)]
    pub struct Log(Cell<u32>);

    impl Log {
        pub fn note(&self, event: u32) {
            self.0.set(self.0.get() * 31 + event + 1);
        }

        pub fn guard(&self, id: u32) -> Guard<'_> {
            Guard { id, log: self }
        }
    }

    pub fn logged(events: impl FnOnce(&Log)) -> u32 {
        let log = Log::default();
        events(&log);
        log.0.get()
    }

    pub struct Guard<'a> {
        pub id: u32,
        log: &'a Log,
    }

    impl Guard<'_> {
        pub fn id(&self) -> u32 {
            self.id
        }

        pub fn if_odd(&self) -> Option<u32> {
            (self.id % 2 == 1).then_some(self.id)
        }

        pub fn finish(self) -> u32 {
            self.log.note(90);
            self.id
        }
    }

    impl Drop for Guard<'_> {
        fn drop(&mut self) {
            self.log.note(self.id);
        }
    }

    pub struct Pair<'a> {
        pub first: Guard<'a>,
        pub second: Guard<'a>,
    }

    /// It has a destructor of its own, and changes what is left to drop.
    pub enum Nested<'a, T> {
        Empty(&'a Log),
        Full(Option<T>, Guard<'a>),
    }

    impl<T> Drop for Nested<'_, T> {
        fn drop(&mut self) {
            match self {
                Self::Empty(log) => log.note(70),
                Self::Full(content, guard) if guard.id % 2 == 0 => guard.log.note(content.take().is_some() as u32),
                Self::Full(..) => {}
            }
        }
    }

    pub fn consume<T>(log: &Log, _value: T) {
        log.note(80);
    }

    pub fn parameters<'a>(log: &Log, (_, _second): (Guard<'a>, Guard<'a>), _: Guard<'a>, _last: Guard<'a>) {
        log.note(81);
    }

    pub fn attempt(log: &Log, x: u32) -> Option<Pair<'_>> {
        let _outer = log.guard(1);
        Some(Pair { first: log.guard(2), second: log.guard(log.guard(x).if_odd()?) })
    }

    pub fn search(log: &Log, limit: u32) -> u32 {
        let _outer = log.guard(1);
        for guard in [2, 3, 4, 5].map(|id| log.guard(id)) {
            let _inner = log.guard(10);
            match guard.id {
                id if id == limit => return id,
                id if id + 4 == limit => break,
                3 => continue,
                _ => log.note(60),
            }
        }
        log.guard(6).id()
    }

    pub fn once(log: &Log, call: impl FnOnce()) {
        call();
        log.note(82);
    }

    pub fn twice(log: &Log, call: impl Fn()) {
        call();
        call();
        log.note(83);
    }
}

macro_rules! logs_agree {
    ($($name:ident($log:ident, $a:ident, $b:ident) $body:block)*) => {
        agree! {$(fn $name($a: u32, $b: u32) -> u32 { logged(|$log| $body) })*}
    };
}

logs_agree! {
    variables_end_in_reverse(log, a, b) {
        let first = log.guard(a);
        let first = log.guard(b);
        let _ = first;
        let _ = log.guard(3);
        log.guard(4);
        {
            let (_inner, _, _last) = (log.guard(5), log.guard(6), log.guard(7));
        }
        parameters(log, (log.guard(8), log.guard(9)), log.guard(10), log.guard(11));
    }

    a_move_in_one_branch(log, a, b) {
        let mut guard = log.guard(1);
        let later;
        if a % 2 == 0 {
            consume(log, guard);
            later = log.guard(2);
        }
        if b % 3 == 0 {
            guard = log.guard(3);
        }
        log.note(4);
    }

    a_move_in_a_loop(log, a, b) {
        let mut held = None;
        let mut guard = log.guard(1);
        for turn in 0..a % 5 {
            if turn == b % 4 {
                held = Some(guard);
                guard = log.guard(turn + 10);
            } else if turn == 3 {
                held.take();
            }
        }
        log.note(held.as_ref().map_or(0, Guard::id));
    }

    parts_are_moved(log, a, b) {
        let pair = Pair { first: log.guard(1), second: log.guard(2) };
        let other = Pair { second: log.guard(3), ..pair };
        let (mut left, mut right) = (log.guard(4), log.guard(5));
        if a > b {
            drop(other.second);
            (right, _, left) = (left, log.guard(6), log.guard(7));
        }
        let [_first, _rest @ ..] = [log.guard(8), log.guard(9), log.guard(10)];
    }

    a_match_moves_after_its_guard(log, a, b) {
        let both = ((a % 2 == 0).then(|| log.guard(1)), (b % 2 == 0).then(|| log.guard(2)));
        match both {
            (Some(guard), _) | (_, Some(guard)) if guard.id + log.guard(20).id() == 21 + a % 3 => log.note(3),
            (None, Some(ref guard)) => log.note(guard.id + 4),
            (Some(guard), None) => log.note(guard.finish()),
            _ => log.note(5),
        }
        log.note(6);
    }

    temporaries_end_with_their_statements(log, a, b) {
        log.note(log.guard(1).id() + log.guard(2).id());
        if log.guard(3).id() < a && log.guard(4).id() < b {
            log.note(5);
        }
        match log.guard(6).id() {
            6 => log.note(7),
            _ => log.note(8),
        }
        let _value = {
            let _local = log.guard(9);
            log.guard(10).id()
        };
        let _kept = (&log.guard(11), Some(&log.guard(12).id), &log.guard(13).id());
        let ref _whole = log.guard(14);
        log.note(15);
    }

    conditions_with_let(log, a, b) {
        if let Some(id) = log.guard(a).if_odd()
            && let Some(guard) = Some(log.guard(2))
            && log.guard(3).id() < b
        {
            log.note(id + guard.id);
        } else {
            log.note(4);
        }
        let mut next = a % 4;
        while let Some(guard) = (next > 0).then(|| log.guard(next)) {
            next -= 1;
            log.note(5);
        }
        let Some(_id) = log.guard(b).if_odd() else { return log.note(6) };
        log.note(7);
    }

    exits_drop_what_they_pass(log, a, b) {
        log.note(attempt(log, a).is_some() as u32);
        log.note(search(log, b % 10));
        'outer: loop {
            let _guard = log.guard(20);
            let _pair = (log.guard(21), if a > b { break 'outer } else { log.guard(22) });
            break;
        }
    }

    a_destructor_comes_before_those_of_its_fields(log, a, b) {
        let _nested = if b % 3 == 0 { Nested::Empty(log) } else { Nested::Full(Some(log.guard(1)), log.guard(a)) };
        let mut items = [None, Some(log.guard(2)), Some(log.guard(3))];
        items[a as usize % 3] = Some(log.guard(4));
        items[b as usize % 3].take();
    }

    the_functions_of_mem(log, a, b) {
        let mut first = log.guard(1);
        let mut second = ManuallyDrop::new(log.guard(2));
        mem::swap(&mut first, &mut second);
        mem::replace(&mut first, log.guard(3)).finish();
        if a > b {
            mem::forget(first);
            ManuallyDrop::into_inner(second);
        }
        let cell = Cell::new(Some(log.guard(4)));
        cell.set((a > 5).then(|| log.guard(5)));
        log.note(Some(log.guard(6)).filter(|guard| guard.id > b).unwrap_or(log.guard(7)).id);
    }

    closures_own_what_they_move(log, a, b) {
        let [borrowed, moved, consumed] = [1, 2, 3].map(|id| log.guard(id));
        let pair = Pair { first: log.guard(4), second: log.guard(5) };
        let reads = || borrowed.id();
        let owns = move || moved.id();
        let consumes = || {
            if a > b {
                drop(consumed);
            }
            log.note(pair.second.finish())
        };
        log.note(reads() + owns() + owns());
        if b % 2 == 0 {
            consumes();
        }
        let [sixth, seventh] = [6, 7].map(|id| log.guard(id));
        once(log, move || log.note(sixth.id()));
        twice(log, move || log.note(seventh.id()));
    }
}

logs_agree! {
    an_arrays_iterator_drops_what_it_skips(log, a, b) {
        let guards = || [1, 2, 3].map(|id| log.guard(id)).into_iter();
        guards().skip(a as usize % 3).for_each(|_| log.note(60));
        guards().nth_back(b as usize % 4);
        let mut begun = guards();
        begun.next();
        for _guard in begun {
            log.note(61);
        }
    }

    a_closure_drops_what_it_has_gained(log, a, _b) {
        let mut kept = None;
        once(log, move || kept = Some(log.guard(a)));
    }

    the_temporaries_of_a_let_end_before_its_else(log, a, _b) {
        let (1, _) = &(a % 2, log.guard(2)) else { return log.note(3) };
        log.note(4);
    }

    an_error_outlives_the_closure_that_it_skips(log, a, b) {
        let held = log.guard(b);
        let _ = Err::<u32, _>(log.guard(a)).is_ok_and(move |_| held.finish() > 0);
        Some(log.guard(1)).xor(Some(log.guard(2)));
    }
}

agree! {
    fn the_references_of_a_pattern_share_a_cell(a: u32, b: u32) -> u32 {
        let ref whole @ (ref cell,) = (Cell::new(a),);
        cell.set(b);
        whole.0.get()
    }

    fn a_cell_changes_behind_shared_references(a: u32, b: u32) -> u32 {
        let cells = [Cell::new(a), Cell::new(b), Cell::default()];
        let [first, second] = [a, b].map(|at| &cells[at as usize % 3]);
        let double = || first.update(|value| value * 2);
        second.set(second.get() + 1);
        double();
        first.swap(&cells[0]);
        cells.iter().fold(second.replace(5), |sum, cell| sum * 3 + cell.take()) + first.get()
    }
}

#[device]
struct Unmarked(u32);

impl Drop for Unmarked {
    fn drop(&mut self) {}
}

/// Its `clone_from` leaves a trace that `clone` doesn't.
#[device]
struct Reused(u32);

#[device]
impl Clone for Reused {
    fn clone(&self) -> Self {
        Self(self.0)
    }

    fn clone_from(&mut self, source: &Self) {
        self.0 = self.0 * 10 + source.0;
    }
}

logs_agree! {
    a_call_uses_up_a_closure_whose_method_takes_a_capture(log, a, b) {
        let kept = log.guard(1);
        let call = || if a % 2 == 0 { kept.finish() } else { 0 };
        let other = log.guard(2);
        let outer = || if b % 2 == 0 { call() } else { other.id() };
        if b % 3 > 0 {
            log.note(outer());
        }
        log.note(3);
    }
    a_bound_says_that_calls_only_borrow(log, a, b) {
        let guard = log.guard(1);
        let chosen = (a % 2 == 0).then_some(b);
        twice(log, move || log.note(chosen.unwrap_or(1) + guard.id()));
    }
    a_fused_iterator_is_kept_after_its_end(log, a, b) {
        let guard = log.guard(1);
        let mut items = (0..a % 3).map(move |it| it + guard.id()).fuse();
        log.note(items.nth(b as usize % 2).or(items.next()).unwrap_or(9));
    }
    an_assertion_keeps_its_temporaries_to_the_end_of_its_statement(log, a, b) {
        let ((), ()) = (assert_ne!(log.guard(1).id() + a % 2, 0), log.note(b));
        log.note((assert_eq!(log.guard(2).id(), 2, "{a}"), log.note(3), 4).2);
    }
    a_chain_drops_the_half_that_has_ended(log, a, b) {
        let [first, second] = [log.guard(1), log.guard(2)];
        let mut items = (0..a % 3).map(move |it| it + first.id()).chain((0..2).map(move |it| it + second.id()));
        for _ in 0..3 {
            log.note(if b % 2 == 0 { items.next() } else { items.next_back() }.unwrap_or(9));
        }
    }
    containers_pass_clone_from_on(log, a, b) {
        let mut row = [(a % 2 == 0).then_some(Reused(1)), Some(Reused(2))];
        row.clone_from(&[Some(Reused(3)), (b % 2 == 0).then_some(Reused(4))]);
        row.iter().flatten().for_each(|item| log.note(item.0));
        let mut outcome: Result<Reused, Reused> = if a > 5 { Ok(Reused(5)) } else { Err(Reused(6)) };
        outcome.clone_from(&if b > 5 { Ok(Reused(7)) } else { Err(Reused(8)) });
        log.note(outcome.unwrap_or_else(|error| error).0);
    }
}

refused! {
    a_closure_that_a_call_may_use_up(x) {
        logged(|log| {
            let guard = log.guard(x);
            let range = 0..x;
            let call = move || range.count() as u32 + guard.id();
            log.note(call());
        })
    } at "log.note(call())" with "uses up the closure";
    a_closure_that_calls_one_which_may_be_used_up(x) {
        logged(|log| {
            let guard = log.guard(x);
            let range = 0..x;
            let count = move || range.count() as u32;
            let call = move || count() + guard.id();
            log.note(call());
        })
    } at "log.note(call())" with "uses up the closure";
    a_plain_destructor(x) { Unmarked(x).0 } at "Unmarked(x)" with "mark that impl";
    a_closure_that_may_own_a_part(x) {
        logged(|log| {
            let guards = (log.guard(x), log.guard(2));
            let take_apart = || match guards { (first, _) => first.id };
            take_apart();
        })
    } at "|| match guards" with "which parts";
    a_closure_that_assigns_to_a_wildcard(x) {
        logged(|log| {
            let guard = log.guard(x);
            once(log, || _ = guard);
        })
    } at "|| _ = guard" with "which parts";
    a_cell_that_a_guard_sees(x) {
        match Some(Cell::new(x)) {
            Some(cell) if cell.replace(2) == 0 => 7,
            other => other.unwrap().get(),
        }
    } at "cell.replace(2)" with "binds a `Cell`";
    a_temporary_that_gains_a_destructor(x) {
        logged(|log| {
            let slot = if x > 0 { &mut None } else { &mut Some(1).and(None) };
            *slot = Some(log.guard(x));
        })
    } at "&mut None" with "outlives its branch";
    a_part_of_an_array(x) {
        logged(|log| {
            let [_, _middle, _] = [x, 50, 51].map(|id| log.guard(id));
        })
    } at "[x, 50, 51]" with "give each item a name";
    a_temporary_that_outlives_its_branch(x) {
        logged(|log| {
            let _kept = if x > 0 { &log.guard(40) } else { &log.guard(41) };
        })
    } at "guard(40)" with "outlives its branch";
}
