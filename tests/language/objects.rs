//! `dyn Trait`, over the types that a kernel coerces.

use shapes::*;
use spirula::prelude::*;

#[device]
mod shapes {
    pub trait Named {
        fn name(&self) -> u32 {
            7
        }
    }

    pub trait Shape: Named {
        fn area(&self) -> u32;

        fn grow(&mut self, by: &u32);

        fn doubled(&self) -> u32 {
            2 * self.area()
        }

        #[expect(dead_code, reason = "it must not stop a kernel")]
        fn describe(&self) -> String {
            format!("{}", self.area())
        }
    }

    pub struct Square(pub u32);

    pub struct Rectangle {
        pub sides: [u32; 2],
    }

    impl Named for Square {}

    impl Named for Rectangle {
        fn name(&self) -> u32 {
            8
        }
    }

    impl Named for u32 {}

    impl Shape for Square {
        fn area(&self) -> u32 {
            self.0 * self.0
        }

        fn grow(&mut self, by: &u32) {
            self.0 += by;
        }
    }

    impl Shape for Rectangle {
        fn area(&self) -> u32 {
            self.sides[0] * self.sides[1]
        }

        fn grow(&mut self, by: &u32) {
            self.sides[1] += by;
        }

        fn doubled(&self) -> u32 {
            1
        }
    }

    impl Shape for u32 {
        fn area(&self) -> u32 {
            *self
        }

        fn grow(&mut self, by: &u32) {
            *self ^= by;
        }
    }
}

#[device]
trait Source<T> {
    type Item;

    fn draw(&mut self, seed: T) -> Self::Item;
}

#[device]
impl<T: Into<u32>> Source<T> for Square {
    type Item = u32;

    fn draw(&mut self, seed: T) -> u32 {
        self.0 += seed.into();
        self.0
    }
}

#[device]
fn total(shapes: &[&dyn Shape]) -> u32 {
    shapes.iter().map(|shape| shape.area() + shape.doubled() * shape.name()).sum()
}

#[device]
fn erased<S: Shape>(shape: &mut S) -> &mut dyn Shape {
    shape
}

#[device]
fn drawn(source: &mut dyn Source<u8, Item = u32>) -> u32 {
    source.draw(1) * source.draw(2)
}

#[device]
fn repeated(count: u32, step: &mut dyn FnMut(u32)) {
    (0..count % 4).for_each(|turn| step(turn + 1));
}

#[device]
fn negated(x: u32) -> u32 {
    !x
}

agree! {
    fn a_list_holds_several_types(a: u32, b: u32) -> u32 {
        let square = Square(a);
        let shapes: &[&dyn Shape] = &[&square, &Rectangle { sides: [a, b] }, &b, &Square(3)];
        total(&shapes[..b as usize % 5]) + total(&[&square, &a])
    }

    fn one_is_chosen_and_changed(a: u32, b: u32) -> u32 {
        let mut square = Square(a);
        let mut rectangle = Rectangle { sides: [2, b] };
        let mut number = 5;
        let chosen: &mut dyn Shape = match a % 3 {
            0 => &mut square,
            1 => erased(&mut rectangle),
            _ => &mut number as &mut dyn Shape,
        };
        for by in 0..b % 3 {
            chosen.grow(&&by);
        }
        let named: &dyn Named = chosen;
        named.name() + chosen.area() + square.0 + rectangle.area() + number
    }

    fn a_trait_has_arguments(a: u32, b: u32) -> u32 {
        let mut square = Square(a ^ b);
        drawn(&mut square) + square.0
    }

    fn closures_and_functions_are_called(a: u32, b: u32) -> u32 {
        let scale = move |x| x * b;
        let steps: [&dyn Fn(u32) -> u32; 3] = [&|x| x + a, &scale, &negated];
        let mut sum = steps[a as usize % 3](b);
        repeated(b, &mut |turn| sum = steps[turn as usize % 3](sum));
        sum
    }
}

#[device]
fn borrowed(square: &Square) -> u32 {
    total(&[square])
}

refused! {
    a_reference_whose_type_is_not_known(x) { borrowed(&Square(x)) } at "shape.area()" with "`&*reference`";
}
