use spirula::prelude::*;

#[kernel]
fn scale(by: f32, data: &mut [f32]) {
    data[0] *= by;
}

fn main() -> Result<(), spirula::Error> {
    let device = Device::cpu();
    let (floats, mut integers) = (device.upload(&[1.0f32])?, device.upload(&[1u32])?);
    scale::launch(&device, 1, 2.0, &floats)?;
    scale::launch(&device, 1, 2.0, &mut integers)?;
    scale::launch(&device, 1u32, 2.0, &mut device.zeroed(1)?)?;
    device.upload(&[1usize]).map(drop)
}
