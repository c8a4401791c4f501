use spirula::prelude::*;

capabilities! {
    group Family { Falcon, Heron }
    atom Both: Falcon + Heron;
    atom Either: Int64 | Float64;
    feature Fast;
}

#[requires(Int64)]
fn not_for_devices() {}

#[device]
trait Shade {
    #[requires(FragmentStage)]
    fn shade(&self);
}

#[kernel]
fn two_defaults(data: &mut [u32]) {
    data[0] = target_switch! { _ => 1, _ => 2 };
}

fn main() {
    let _ = capability_set!(Int65);
    let _ = capability_set!(Int64 && Float64);
}
