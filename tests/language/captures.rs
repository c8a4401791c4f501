//! A closure holds the places that Rust 2021 gives it, not whole variables.

use spirula::prelude::*;

#[device]
mod subjects {
    pub struct Reader<'a> {
        pub rest: &'a [u8],
        pub taken: u8,
    }

    impl Reader<'_> {
        pub fn skip(&mut self) {
            self.rest = &self.rest[1..];
        }

        pub fn head_before_a_skip(&mut self) -> [u8; 3] {
            let indexed = || self.rest[0];
            let measured = || self.rest.len() as u8;
            let passed = || head(self.rest);
            self.skip();
            [indexed(), measured(), passed()]
        }

        pub fn counts_while_it_moves(&mut self) -> [u8; 2] {
            let mut take = || {
                self.taken += 1;
                self.rest[0]
            };
            self.rest = &self.rest[2..];
            [take() ^ take() << 1, self.taken]
        }

        pub fn through_two_closures(&mut self) -> u8 {
            let outer = || (0..2).map(|at| self.rest[at]).sum::<u8>();
            self.skip();
            outer()
        }
    }

    pub fn head(items: &[u8]) -> u8 {
        items[0]
    }

    pub fn shorten(items: &mut &[u8]) {
        *items = &items[1..];
    }

    pub fn shortened_by_a_callee(mut items: &[u8]) -> [u8; 2] {
        let last = || items[items.len() - 3];
        let copy = move || items[0];
        shorten(&mut items);
        [last(), copy()]
    }

    pub fn behind_two_references(items: &mut &[u8]) -> [u8; 2] {
        let coerced = || head(items);
        let explicit = || (**items)[1];
        shorten(items);
        [coerced(), explicit()]
    }

    pub fn reborrowed(mut left: u8, mut right: u8) -> [u8; 2] {
        let mut target = &mut left;
        let mut bump = || *target += 3;
        target = &mut right;
        bump();
        *target += 1;
        bump();
        [left, right]
    }

    /// It isn't `Copy`, so a closure that passes it on owns it.
    pub struct Token(pub u8);

    pub fn spend(token: Token) -> u8 {
        token.0
    }

    pub fn moved_field(a: u8, b: u8) -> [u8; 2] {
        let mut pair = (Token(a), Token(1));
        let first = || spend(pair.0);
        pair.0 = Token(b);
        [first(), spend(pair.0) + spend(pair.1)]
    }

    pub fn changed_and_moved(a: u8, b: u8) -> [u8; 2] {
        let mut token = Token(a);
        let once = || {
            token.0 += 1;
            spend(token)
        };
        token = Token(b);
        [once(), token.0]
    }

    pub struct Purse {
        pub uses: u8,
        pub token: Token,
    }

    pub fn moved_by_a_pattern(a: u8) -> u8 {
        let mut purse = Purse { uses: 0, token: Token(a) };
        let by_pattern = || {
            let Purse { ref mut uses, token } = purse;
            *uses += 1;
            spend(token)
        };
        purse.token = Token(9);
        by_pattern() + purse.token.0
    }

    pub fn moved_by_an_update(a: u8) -> u8 {
        let mut purse = Purse { uses: 0, token: Token(a) };
        let by_update = || {
            purse.uses += 1;
            Purse { uses: 0, ..purse }
        };
        purse.token = Token(9);
        by_update().token.0 + purse.token.0
    }

    pub fn moved_before_it_has_a_name(a: u8) -> u8 {
        let mut token = Token(a);
        let (unnamed, ()) = (
            || {
                token.0 += 1;
                spend(token)
            },
            token = Token(9),
        );
        unnamed() + token.0
    }

    pub fn replaced_by_its_argument(a: u8, b: u8) -> [u8; 2] {
        fn adder(token: Token) -> impl FnOnce(u8) -> u8 {
            move |other| spend(token) ^ other
        }
        let mut add = adder(Token(a));
        let first = add({
            add = adder(Token(b));
            1
        });
        [first, add(2)]
    }

    pub fn outliving(mut token: Token) -> impl FnOnce() -> u8 {
        || {
            token.0 *= 3;
            spend(token)
        }
    }

    pub fn copied_by_an_inner_move(mut pair: (u8, u8)) -> [u8; 3] {
        let mut outer = || {
            pair.0 += 1;
            let mut inner = move || {
                pair.0 += 10;
                pair.0
            };
            inner() + inner()
        };
        pair.1 += 5;
        [outer(), pair.0, pair.1]
    }
}
use subjects::*;

agree_on_each! {
    exact fn through_fields(a: u8, b: u8) {
        let items = [a, b, 7, 9];
    } [
        Reader { rest: &items, taken: 0 }.head_before_a_skip(),
        Reader { rest: &items, taken: b }.counts_while_it_moves(),
        Reader { rest: &items, taken: 0 }.through_two_closures(),
        shortened_by_a_callee(&items), behind_two_references(&mut &items[..]),
        moved_field(a, b), copied_by_an_inner_move((a, b)),
    ]

    exact fn of_variables_that_are_replaced(a: u8, b: u8) {} [
        reborrowed(a, b), changed_and_moved(a, b), outliving(Token(a))(), replaced_by_its_argument(a, b),
    ]
}

refused! {
    a_part_that_a_pattern_moved(x) { moved_by_a_pattern(x as u8) as u32 } at "by_pattern()" with "`variable.field`";
    a_temporary_that_moved(x) { moved_before_it_has_a_name(x as u8) as u32 } at "unnamed()" with "write `move`";
    a_part_that_an_update_moved(x) { moved_by_an_update(x as u8) as u32 } at "by_update()" with "`variable.field`";
}
