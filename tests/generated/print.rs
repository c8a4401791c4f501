//! Prints the program of each seed that it is given.

mod generator;

fn main() {
    for seed in std::env::args().skip(1) {
        let program = generator::generate(seed.parse().expect("a seed is a number"));
        print!("// {}\n{}", program.topics, program.source);
    }
}
