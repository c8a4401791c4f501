#![allow(unused)]

mod each_is_refused {
    #[spirula::kernel]
    fn other_macro() {
        let name = option_env!("KERNEL");
    }

    #[spirula::kernel]
    fn text() {
        let name = c"kernel";
    }

    #[spirula::kernel]
    fn waits() {
        let future = async {};
    }

    #[spirula::kernel]
    fn conditional() {
        #[cfg_attr(unix, allow(unused))]
        let x = 1;
    }

    #[spirula::kernel]
    fn same_label() {
        'again: loop {
            'again: loop {}
        }
    }

    #[spirula::kernel]
    fn cast_of_constant_block() {
        let x = (const { 1 }) as u64;
    }

    #[spirula::kernel]
    fn cast_of_labelled_block() {
        let x = ('value: { 1 }) as u64;
    }

    #[spirula::kernel]
    fn message_from_a_macro() {
        println!(env!("CARGO_PKG_NAME"));
    }

    #[spirula::kernel]
    fn dynamic() {
        let step: &dyn Fn() = &|| {};
    }

    #[spirula::kernel]
    fn async_closure() {
        let later = async || {};
    }

    #[spirula::kernel]
    fn macro_as_pattern(x: u32) {
        if let line!() = x {}
    }

    #[spirula::kernel]
    fn placeholder() {
        let x: u32 = _;
    }

    #[spirula::kernel]
    fn many_arguments() {
        let f = |_, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _| {};
        f(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }
}

macro_rules! namesakes {
    ($variable:ident) => {
        #[spirula::kernel]
        fn namesakes(pair: (u32, u32, bool)) {
            let ((it, $variable, true) | ($variable, it, false)) = pair;
        }
    };
}

namesakes!(it);

#[spirula::kernel]
fn too_many_alternatives(words: [u32; 5], x: u32) {
    matches!(words, [0..2 | 1 | 2 | 3, 0..2 | 1 | 2 | 3, 0..2 | 1 | 2 | 3, 0..2 | 1 | 2 | 3, 0..2 | 1] if x.pow(2) > 2);
}

fn main() {}
