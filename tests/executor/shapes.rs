//! Indices that the executor keeps as formulas, in workgroups of each shape that it treats in its own way.

use super::*;

#[device]
fn mix(table: &[u32], [x, y, z]: [u32; 3], width: u32) -> u32 {
    let at = |index: u32| table[index as usize];
    let picks = [at(y), at(x + y * width), at(3 * x + z), at(4000 - x), at((x << 2) + 1), at(x.min(40)), at(7)];
    let sum = picks.into_iter().fold(0, |sum: u32, pick| sum.wrapping_mul(31) ^ pick);
    if x + y < 50 { sum } else { sum.wrapping_add(at(x + z)) }
}

#[kernel(workgroup_size = [W, H, D])]
fn gather<const W: usize, const H: usize, const D: usize>(
    table: &[u32],
    out: &mut [u32],
    #[workgroup] tile: &mut [[[u32; W]; H]; D],
) {
    let id = global_id();
    let size = global_size();
    let local = local_id();
    let x = local.x as usize;
    let y = local.y as usize;
    let z = local.z as usize;
    tile[z][y][x] = mix(table, id.to_array(), size.x);
    workgroup_barrier();
    let group = workgroup_id().dot(UVec3::new(1, 100, 10_000));
    out[((id.z * size.y + id.y) * size.x + id.x) as usize] =
        tile[z][y][0] ^ tile[0][H - 1][x] << 1 ^ tile[z][y][x] << 2 ^ group;
}

fn agrees<const W: usize, const H: usize, const D: usize>(workgroups: [usize; 3]) -> Result<(), Error> {
    let device = Device::cpu();
    let size = UVec3::new(W as u32, H as u32, D as u32);
    let all = UVec3::from(workgroups.map(|count| count as u32)) * size;
    let table: Vec<u32> = (0..20_000u32).map(|i| i.wrapping_mul(0x9e37_79b9)).collect();
    let mut out = device.zeroed(all.element_product() as usize)?;
    gather::launch::<W, H, D>(&device, Grid::workgroups(workgroups), &device.upload(&table)?, &mut out)?;
    for (i, found) in (0..).zip(out.to_vec()?) {
        let id = UVec3::new(i % all.x, i / all.x % all.y, i / all.x / all.y);
        let first = id / size * size;
        let tile = |id: UVec3| mix(&table, id.to_array(), all.x);
        let left = id.with_x(first.x);
        let below = UVec3::new(id.x, first.y + size.y - 1, first.z);
        let expected = tile(left) ^ tile(below) << 1 ^ tile(id) << 2 ^ (id / size).dot(UVec3::new(1, 100, 10_000));
        assert_eq!(found, expected, "invocation {id} in workgroups of {size}");
    }
    Ok(())
}

#[test]
fn each_invocation_gets_what_the_host_does() -> Result<(), Error> {
    agrees::<1, 1, 1>([700, 3, 2])?;
    agrees::<100, 1, 1>([37, 1, 1])?;
    agrees::<8, 8, 1>([41, 3, 1])?;
    agrees::<16, 16, 1>([9, 2, 2])?;
    agrees::<4, 1, 5>([120, 2, 2])?;
    agrees::<5, 3, 2>([70, 2, 3])?;
    agrees::<1, 32, 1>([70, 2, 1])
}
