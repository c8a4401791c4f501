#![allow(unused)]
use spirula::prelude::*;

#[device]
mod each_is_refused {
    fn other_macro() {
        let name = stringify!(kernel);
    }

    fn text() {
        let name = c"kernel";
    }

    fn waits() {
        let future = async {};
    }

    fn address(x: u32) {
        let pointer = &raw const x;
    }

    fn cast_to_pointer(x: &u32) {
        let pointer = x as *const u32;
    }

    fn conditional() {
        #[cfg_attr(unix, allow(unused))]
        let x = 1;
    }

    fn same_label() {
        'again: loop {
            'again: loop {}
        }
    }

    fn cast_of_constant_block() -> u64 {
        (const { 1 }) as u64
    }

    fn cast_of_labelled_block() -> u64 {
        ('value: { 1 }) as u64
    }

    fn message_from_a_macro() {
        println!(concat!("a", "b"));
    }

    fn capital_parameter(X: u32) {}

    fn dynamic() {
        let step: &dyn Fn() = &|| {};
    }

    fn async_closure() {
        let later = async || {};
    }

    fn macro_as_pattern(x: u32) {
        if let line!() = x {}
    }

    fn placeholder() {
        let x: u32 = _;
    }

    fn many_arguments() {
        let f = |_, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _| {};
        f(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }
}

fn main() {}
