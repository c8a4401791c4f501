spirula::import!(absent as copy);
spirula::import!(spirula);
spirula::device_mod! { #[path = "/absent.rs"] mod nowhere; }

fn main() {}
