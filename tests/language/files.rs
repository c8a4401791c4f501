//! A marked module in a file of its own.

use spirula::prelude::*;
use spirula_tests::errors::line_at;

spirula::device_mod! { mod shapes; }

agree! {
    fn a_file_and_those_below_it_are_marked(a: u32, b: u32) -> u32 {
        shapes::Square(a).area() + shapes::perimeter(b)
    }
}

#[kernel]
fn share(parts: u32, out: &mut [u32]) {
    out[0] = shapes::Square(4).share(parts);
}

#[test]
fn a_panic_names_the_file() -> Result<(), spirula::Error> {
    let device = Device::cpu();
    let outcome = share::launch(&device, 1, 0, &mut device.zeroed(1)?).and_then(|()| device.wait());
    let Err(spirula::Error::Panic { location, .. }) = outcome else { panic!("{outcome:?}") };
    assert_eq!((&*location.file, &*line_at(&location)), ("tests/language/files/shapes.rs", "self.area() / parts"));
    Ok(())
}
