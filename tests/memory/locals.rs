//! Local arrays that are too large for registers. The judge is the same function on the host.

use spirula::prelude::*;

#[device]
mod subjects {
    use spirula::prelude::*;

    struct Stack<T, const N: usize> {
        items: [T; N],
        len: usize,
    }

    impl<T: Copy, const N: usize> Stack<T, N> {
        fn push(&mut self, item: T) {
            self.items[self.len] = item;
            self.len += 1;
        }

        fn pop(&mut self) -> Option<T> {
            self.len = self.len.checked_sub(1)?;
            Some(self.items[self.len])
        }

        fn top(&self) -> Option<&T> {
            self.items[..self.len].last()
        }
    }

    pub fn stack(seed: u32) -> u32 {
        let mut stack = Stack { items: [(0u32, false); 40], len: 0 };
        let mut sum = 0;
        stack.push((seed % 30, true));
        while let Some((size, is_left)) = stack.pop() {
            sum = sum * 3 + size + is_left as u32 + stack.top().map_or(7, |top| top.0);
            if size > 2 {
                stack.push((size / 2, true));
                stack.push((size - size / 2 - 1, false));
            }
        }
        sum
    }

    pub fn sieve(seed: u32) -> u32 {
        let mut is_prime = [true; 2000];
        for step in 2..45 {
            (step * step..2000).step_by(step).for_each(|multiple| is_prime[multiple] = false);
        }
        is_prime[2..][..seed as usize % 1990].iter().filter(|&&it| it).count() as u32
    }

    /// A copy must not see what is done to the original afterwards, in any turn of the loop.
    pub fn copies(seed: u32) -> u32 {
        let (mut now, mut sum): ([u8; 20], u32) = (core::array::from_fn(|i| i as u8 * 13), 0);
        for turn in 0..seed % 4 + 1 {
            let before = now;
            let mut fresh = [turn; 18];
            now[(seed + turn) as usize % 20] += 100;
            fresh[seed as usize % 18] += 1;
            sum += before.iter().zip(&now).map(|(a, b)| a.abs_diff(*b) as u32).sum::<u32>()
                + fresh.into_iter().sum::<u32>();
            if seed & 8 == 0 {
                now = before.map(|it| !it);
            }
        }
        now.sort_unstable();
        sum + now[seed as usize % 20] as u32
    }

    #[derive(Clone, Copy)]
    enum Cell {
        Empty,
        Wall(Option<i8>),
        Light(Vec3),
    }

    pub fn grid(seed: u32) -> u32 {
        let mut cells = [[Cell::Empty; 5]; 6];
        let at = seed as usize;
        for turn in 0..9 {
            let cell = &mut cells[(at + turn) % 6][at * turn % 5];
            match cell {
                Cell::Empty => *cell = if turn & 1 == 0 { Cell::Wall(None) } else { Cell::Light(Vec3::ONE) },
                Cell::Wall(height) => *height = Some(-3),
                Cell::Light(colour) => colour[at % 3] += 2.0,
            }
        }
        let weight = |cell: &Cell| match *cell {
            Cell::Empty => 0,
            Cell::Wall(height) => height.unwrap_or(1) as u32,
            Cell::Light(colour) => (colour.x + 2.0 * colour.y + 4.0 * colour.z) as u32,
        };
        cells.iter().flatten().fold(0, |sum, cell| sum * 5 + weight(cell))
    }

    /// Memory can't hold references, so these stay in registers.
    pub fn references(seed: u32) -> u32 {
        let first = seed;
        let second = !seed;
        let mut slots = [None; 20];
        slots[seed as usize % 20] = Some(if seed & 1 == 0 { &first } else { &second });
        slots.iter().position(Option::is_some).unwrap_or(0) as u32 + slots[3].copied().unwrap_or(1)
    }

    fn stir(seed: u32) -> u32 {
        let mut pool = [seed; 24];
        for turn in 0..6 {
            pool[(seed as usize + turn * 5) % 24] ^= pool[turn].rotate_left(seed) * 31 + seed / (turn as u32 + 1);
        }
        pool[(seed >> 3) as usize % 24] + pool[seed as usize % 24]
    }

    fn four(seed: u32, next: impl Fn(u32) -> u32) -> u32 {
        next(next(next(next(seed) + 1) + 2) + 3)
    }

    /// Calls `stir` so often that it becomes a function with an array of its own.
    pub fn helpers(seed: u32) -> u32 {
        four(seed, |it| four(it, |it| four(it, stir)))
    }
}

macro_rules! cases {
    ($($name:ident $kernel:ident)*) => {
        $(
            #[kernel]
            fn $kernel(#[each] value: &mut u32) {
                *value = subjects::$name(*value);
            }
        )*

        on_backends! {
            all with also_checked_and_words_only;

            $(fn $name(device) {
                let seeds = Vec::from_iter((0..70u32).map(|i| i * i * i % 100_003));
                let mut values = device.upload(&seeds)?;
                $kernel::launch(device, &mut values)?;
                assert_eq!(values.to_vec()?, Vec::from_iter(seeds.into_iter().map(subjects::$name)));
            })*
        }

        judge_kernels!($($kernel),*);
    };
}

cases!(stack on_stack sieve on_sieve copies on_copies grid on_grid references on_references helpers on_helpers);

#[test]
fn the_code_does_not_grow_with_the_array() {
    let ops = on_sieve::module(&Target::VULKAN_1_1).unwrap().all_ops().count();
    assert!(ops < 400, "{ops}");
}
