#[spirula::device]
#[path = "module_in_a_file/helpers.rs"]
mod helpers;

fn main() {}
