//! Stream compaction: a bit for each element, a scan of the numbers of bits, and a copy of what is kept.

use core::ops::Range;

use spirula::prelude::*;
use spirula::{BufferView, BufferViewMut, DeviceFn, Element, Error, IntoDeviceFn};

use crate::scan::inclusive_scan;
use crate::support::{most_bound, or_unrecordable, windows};
use crate::tile::WIDTH;

/// The elements that share a mask.
const GROUP: usize = 32;

/// Which elements of a group are kept.
#[device]
#[derive(Clone, Copy)]
struct Group {
    mask: u32,
    /// How many. After the scan, it counts those of the earlier groups too.
    kept: u32,
}

/// A new buffer of the elements for which `keep` gives true, in their order.
///
/// `keep` is called once for each element. This waits for the device, to learn the length. The scratch memory is 2 bits
/// for each element.
///
/// ```
/// use spirula::{algorithms, prelude::*};
///
/// let numbers = Device::new()?.upload(&[1i32, -2, 3])?;
/// assert_eq!(algorithms::filter(&numbers, device_fn!(|x: i32| x > 0))?.to_vec()?, [1, 3]);
/// # Ok::<(), spirula::Error>(())
/// ```
///
/// # Errors
///
/// `keep` panics or can't run on the device, or as for [`BufferSlice::to_vec`].
#[track_caller]
pub fn filter<T, F>(data: &BufferSlice<T>, keep: impl IntoDeviceFn<Function = F>) -> Result<Buffer<T>, Error>
where
    T: Element + Copy,
    F: Fn(T) -> bool + 'static,
{
    let parts = mark(data, &keep.into_device_fn())?;
    let last_groups = parts.iter().map(|part| Ok(part.last_group().to_vec()?[0]));
    let last_groups: Result<Vec<_>, Error> = last_groups.collect();
    let message = "`filter` waits for its length, so it can't be recorded; call it after `replay`";
    gather(data, &parts, &or_unrecordable(last_groups, message)?)
}

/// As [`filter`], but it waits without blocking, as a browser demands.
///
/// # Errors
///
/// As for [`filter`].
#[track_caller]
pub fn filter_async<T, F>(
    data: &BufferSlice<T>,
    keep: impl IntoDeviceFn<Function = F>,
) -> impl Future<Output = Result<Buffer<T>, Error>>
where
    T: Element + Copy,
    F: Fn(T) -> bool + 'static,
{
    let parts = mark(data, &keep.into_device_fn());
    async move {
        let parts = parts?;
        let mut last_groups = Vec::new();
        for part in &parts {
            last_groups.extend(part.last_group().to_vec_async().await?);
        }
        gather(data, &parts, &last_groups)
    }
}

/// As much of the data as one launch can bind, and its scanned groups.
struct Part {
    window: Range<usize>,
    groups: BufferViewMut<'static, Group>,
}

impl Part {
    /// It counts all that is kept of this part.
    fn last_group(&self) -> BufferView<'_, Group> {
        self.groups.slice(self.groups.len() - 1..)
    }
}

fn mark<T, F>(data: &BufferSlice<T>, keep: &DeviceFn<'_, F>) -> Result<Vec<Part>, Error>
where
    T: Element + Copy,
    F: Fn(T) -> bool + 'static,
{
    let device = data.device();
    let part = |window: Range<usize>| {
        let mut groups = device.scratch(window.len().div_ceil(GROUP))?;
        mark_kept::launch(&device, groups.len(), keep.clone(), &data.slice(window.clone()), &mut groups)?;
        count_kept(&mut groups)?;
        Ok(Part { window, groups })
    };
    windows(data.checked_len()?, most_bound::<T>(&device)).map(part).collect()
}

fn gather<T: Element + Copy>(data: &BufferSlice<T>, parts: &[Part], last_groups: &[Group]) -> Result<Buffer<T>, Error> {
    let device = data.device();
    let mut kept = device.zeroed(last_groups.iter().map(|group| group.kept as usize).sum())?;
    let mut start = 0;
    for (Part { window, groups }, last) in parts.iter().zip(last_groups) {
        let end = start + last.kept as usize;
        copy_kept::launch(&device, &data.slice(window.clone()), groups, &mut kept.slice_mut(start..end))?;
        start = end;
    }
    Ok(kept)
}

/// It is not generic, so that each type of element uses the same pipelines.
fn count_kept(groups: &mut BufferSlice<Group>) -> Result<(), Error> {
    inclusive_scan(
        groups,
        device_fn!(|before: Group, own: Group| Group { mask: own.mask, kept: before.kept + own.kept }),
    )
}

/// Neighbours test neighbouring elements, and then exchange their bits so that each has those of one group.
#[kernel(workgroup_size = WIDTH)]
fn mark_kept<T: Element + Copy, F: Fn(T) -> bool>(
    keep: F,
    data: &[T],
    groups: &mut [Group],
    #[workgroup(uninit)] rounds: &mut [u32; WIDTH],
) {
    let own = local_id().x as usize;
    let start = workgroup_id().x * (WIDTH * GROUP) as u32 + local_id().x;
    let mut bits = 0;
    for round in 0..GROUP as u32 {
        let element = data.get((start + round * WIDTH as u32) as usize);
        bits |= u32::from(element.is_some_and(|&element| keep(element))) << round;
    }
    rounds[own] = bits;
    workgroup_barrier();
    let round = own * GROUP / WIDTH;
    let first = own * GROUP % WIDTH;
    let mask = (0..GROUP).fold(0, |mask, bit| mask | (rounds[(first + bit) % WIDTH] >> round & 1) << bit);
    if let Some(group) = groups.get_mut(global_id().x as usize) {
        *group = Group { mask, kept: mask.count_ones() };
    }
}

#[kernel(workgroup_size = WIDTH)]
fn copy_kept<T: Element + Copy>(#[each] element: &T, groups: &[Group], kept: &mut [T]) {
    let at = global_id().x as usize;
    let group = groups[at / GROUP];
    let from_here = group.mask >> (at % GROUP);
    if from_here & 1 == 1 {
        kept[(group.kept - from_here.count_ones()) as usize] = *element;
    }
}
