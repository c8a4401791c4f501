//! The explicit casts from a generic pointer.

use spirula::prelude::*;
use spirula::{Error, spirv};
use spirula_tests::judges;

/// One bit for each cast that succeeds, above what the first of them reads.
#[device]
fn survey(place: &u32) -> u32 {
    let casts = [to_global(place), to_local(place), to_private(place)];
    let bits = casts.iter().fold(0, |bits, cast| bits * 2 + cast.is_some() as u32);
    bits * 100 + casts[0].or(casts[1]).or(casts[2]).map_or(0, |value| *value)
}

#[kernel(workgroup_size = 4)]
fn locate(pairs: &[[u32; 2]], out: &mut [u32], #[workgroup] tile: &mut [u32; 4]) {
    let i = local_id().x as usize;
    let mut own = 30;
    tile[i] = 20;
    own += i as u32;
    // Chosen at run time, as a generic pointer is.
    let place = match i {
        0 => &pairs[0][1],
        1 => &tile[i],
        _ => &own,
    };
    out[i] = survey(place);
    if let Some(rest) = to_global(&mut out[4..]) {
        rest[i] = to_local(&mut *tile).map_or(0, |tile| tile[i]) + to_global(&mut own).map_or(1, |_| 5);
    }
}

#[test]
#[ignore = "needs an OpenCL driver"]
fn a_cast_gives_none_for_the_wrong_address_space_on_opencl() -> Result<(), Error> {
    let device = Device::opencl()?;
    let mut out = device.zeroed(8)?;
    locate::launch(&device, 4, &device.upload(&[[9, 10]])?, &mut out)?;
    assert_eq!(out.to_vec()?, [410, 220, 132, 133, 21, 21, 21, 21]);
    Ok(())
}

#[test]
fn a_cast_needs_generic_pointers() -> Result<(), Error> {
    assert!(locate::module(&Target::OPENCL_2_0)?.ops::<spirv::GenericCastToPtrExplicit>().count() > 0);
    let device = Device::cpu();
    let launched = locate::launch(&device, 4, &device.zeroed(1)?, &mut device.zeroed(8)?);
    for refusal in
        [locate::spirv(&Target::VULKAN_1_3).map(drop), locate::spirv(&Target::OPENCL_1_2).map(drop), launched]
    {
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains("`GenericPointer`") && message.contains("address_spaces.rs:"), "{message}");
    }
    Ok(())
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_casts() -> Result<(), Error> {
    judges::spirv_val(&locate::spirv(&Target::OPENCL_2_0)?, "opencl2.0");
    Ok(())
}
