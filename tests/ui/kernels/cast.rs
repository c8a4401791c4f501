use spirula::prelude::*;

#[device]
struct Cell {
    value: Option<u32>,
}

fn main() -> Result<(), spirula::Error> {
    let device = Device::cpu();
    let words = device.zeroed::<u32>(2)?;
    words.cast::<bool>();
    words.cast::<Cell>();
    device.upload(&['a'])?.cast_mut::<u32>();
    Ok(())
}
