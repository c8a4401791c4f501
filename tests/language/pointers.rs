//! Raw pointers that stay inside their objects, `transmute` and `MaybeUninit`.

use core::mem::{MaybeUninit, transmute};
use core::{ptr, slice};
use spirula::prelude::*;
use spirula_tests::errors::panic_of;

#[device]
fn unaligned<T: Copy>(bytes: &[u8], at: usize) -> T {
    // SAFETY: callers leave room for a `T`, which is plain data.
    unsafe { ptr::read_unaligned(bytes.as_ptr().add(at) as *const T) }
}

agree! {
    fn a_pointer_moves_through_its_array(a: u32, b: u32) -> u32 {
        let mut items = [(a, 1), (b, 2), (7, 3), (8, 4)];
        let first = items.as_mut_ptr();
        // SAFETY: each index is below 4.
        unsafe {
            (*first.add(a as usize % 4)).1 += b;
            first.add(3).sub(b as usize % 4).write(first.offset(1).read());
            slice::from_raw_parts(first.add(1), a as usize % 4).iter().map(|item| item.0 ^ item.1).sum()
        }
    }

    fn a_pointer_is_a_value_and_no_reference(a: u32, b: u32) -> u32 {
        let mut items = [a, b];
        let mut other = 3;
        let whole = &raw mut items;
        let mut first: *mut u32 = &mut other;
        // SAFETY: both variables are alive, and are reached through these pointers alone.
        unsafe {
            let seen = &raw const (*whole)[0];
            let mut second = &raw mut (*whole)[0];
            core::mem::swap(&mut first, &mut second);
            let write = || first.write(*second + 1);
            write();
            *seen * 7 + second.read()
        }
    }

    fn a_pointer_sees_later_writes(a: u32, b: u32) -> u32 {
        let mut value = a;
        let seen = &raw const value;
        value ^= b;
        // SAFETY: `value` is alive.
        unsafe { *seen + ptr::read_volatile(&value) }
    }

    fn bytes_are_read_as_other_types(a: u32, b: u32) -> u32 {
        let bytes: [u8; 12] = core::array::from_fn(|at| (a >> at) as u8 ^ b as u8);
        let at = b as usize % 5;
        let [low, high] = unaligned::<[i16; 2]>(&bytes, at + 4);
        unaligned::<u32>(&bytes, at) ^ (low as i32 - high as i32) as u32
    }

    fn words_are_read_and_written_as_other_types(a: u32, b: u32) -> u32 {
        let mut words = [a, b, !a];
        let mut single = 0u32;
        let bytes = words.as_mut_ptr().cast::<u8>();
        // SAFETY: each access ends within the twelve bytes, or the four.
        unsafe {
            bytes.add(a as usize % 11).cast::<u16>().write_unaligned(b as u16 ^ 0x1234);
            ptr::copy_nonoverlapping(bytes.add(3), &mut single as *mut _ as *mut u8, b as usize % 5);
            single ^ bytes.add(b as usize % 9).cast::<u32>().read_unaligned() ^ *bytes.add(8).cast::<i8>() as u32
        }
    }

    #[allow(unnecessary_transmutes)]
    fn plain_data_is_transmuted(a: u32, b: u32) -> u32 {
        // SAFETY: any bits are a value of these types.
        unsafe {
            let [[first, _], [_, last]]: [[i8; 2]; 2] = transmute(a);
            let halves = transmute::<[u32; 2], [i16; 4]>([a, b]);
            let one: f32 = transmute([0u8, 0, 0x80, 0x3f]);
            (first as i32 + last as i32 + halves[b as usize % 4] as i32 + one as i32) as u32
        }
    }

    fn items_are_shifted_in_uninitialised_room(a: u32, b: u32) -> u32 {
        let mut room = [const { MaybeUninit::<(u32, bool)>::uninit() }; 6];
        let first: *mut (u32, bool) = room.as_mut_ptr() as _;
        let mut last = MaybeUninit::<(u32, bool)>::uninit();
        // SAFETY: each turn has written as many items as came before it.
        unsafe {
            for len in 0..=a as usize % 5 {
                let at = first.add(b as usize % (len + 1));
                ptr::copy(at, at.add(1), len - at.offset_from(first) as usize);
                at.write((b + len as u32, len == 0 || last.assume_init().1));
                last.write((0, len % 2 == 0));
            }
            slice::from_raw_parts(first, a as usize % 5 + 1).iter().fold(0, |sum, item| sum * 7 + item.0 + item.1 as u32)
        }
    }

    fn a_static_need_not_be_copy(a: u32, b: u32) -> u32 {
        struct Table {
            rows: [u32; 3],
        }
        impl Table {
            fn row(&self, at: u32) -> u32 {
                self.rows[at as usize % 3]
            }
        }
        static TABLE: Table = Table { rows: [4, 5, 9] };
        TABLE.row(a) + TABLE.rows[b as usize % 3] * Table::row(&TABLE, 2)
    }

    fn uninitialised_items_are_filled(a: u32, b: u32) -> u32 {
        let mut items = [MaybeUninit::<(u32, bool)>::uninit(); 4];
        let len = a as usize % 4 + 1;
        for (at, item) in items[..len].iter_mut().enumerate() {
            item.write((b, at == 1)).0 += at as u32;
        }
        // SAFETY: the first `len` were written.
        let (value, is_second) = unsafe { items[b as usize % len].assume_init() };
        value + is_second as u32 + size_of_val(&items[..len]) as u32
    }
}

#[kernel]
fn read_beyond(items: &[u32], at: usize, out: &mut [u32]) {
    // SAFETY: none, but a kernel checks.
    out[0] = unsafe { items[..2].as_ptr().cast::<u8>().add(at).cast::<u32>().read_unaligned() };
}

on_backends! {
    [cpu, vulkan];

    fn an_access_outside_the_object_is_a_panic(device) {
        let items = device.upload(&[1, 2, 3])?;
        let mut out = device.zeroed(1)?;
        read_beyond::launch(device, 1, &items, 4, &mut out)?;
        assert_eq!(out.to_vec()?, [2]);
        read_beyond::launch(device, 1, &items, 5, &mut out)?;
        assert_eq!(panic_of(out.to_vec()), "a pointer leads outside its object");
    }
}

#[device]
#[repr(transparent)]
struct Word(u32);

refused! {
    an_address(x) { [x].as_ptr() as usize as u32 } at "as usize" with "no address";
    a_struct_as_bytes(x) {
        // SAFETY: it is transparent.
        unsafe { transmute::<Word, u32>(Word(x)) }
    } at "transmute" with "only numbers and arrays";
    the_distance_between_rows(x) {
        let rows = [[x, 1]; 4];
        // SAFETY: both are in one array.
        unsafe { rows[x as usize % 4].as_ptr().offset_from(rows[0].as_ptr()) as u32 }
    } at "offset_from(rows" with "how far apart";
    a_pointer_from_a_number(x) {
        // SAFETY: it is refused before it runs.
        unsafe { *(x as usize as *const u32) }
    } at "*const" with "from a number";
}
