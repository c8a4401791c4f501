use spirula::prelude::*;

#[kernel]
fn returns(x: u32) -> u32 {
    x
}

#[kernel]
fn pattern((x, _): (u32, u32)) {
    let _ = x;
}

#[kernel]
fn anonymous(_x: impl Copy) {}

struct Host;

impl Host {
    #[kernel]
    fn method(&self) {}

    #[device]
    fn marked_alone(&self) {}
}

macro_rules! unequal {
    () => {
        fn ne(&self, _: &Self) -> bool {
            false
        }
    };
}

#[device]
impl PartialEq for Host {
    fn eq(&self, _: &Self) -> bool {
        false
    }

    unequal!();
}

#[device]
async fn waits() {}

#[kernel]
unsafe fn risky() {}

#[device]
extern "C" fn foreign() {}

#[device]
fn dynamic(_: &dyn Fn()) {}

#[device]
fn raw(_: *const u32) {}

trait Total {}

#[device]
impl Total for [u32] {}

fn main() -> Result<(), spirula::Error> {
    returns::launch(&Device::cpu(), 1, 5)
}
