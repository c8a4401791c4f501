//! `spirula devices`: the devices here, and the target of each.

use crate::failure::{self, Failure};
use crate::output;
use spirula_device::Device;
use spirula_runtime::builtin::StorageClass;
use spirula_runtime::{Capability, Target};

const WIDTH: usize = 100;

pub(crate) fn run() -> Result<(), Failure> {
    let mut texts = Vec::new();
    for device in Device::all() {
        match device {
            Ok(device) => texts.push(format!("{}\n{}", device.name(), describe(device.target()))),
            Err(error) => failure::tell(format_args!("warning: a device failed to open: {error}")),
        }
    }
    output::write("-".as_ref(), texts.join("\n").as_bytes())
}

fn describe(target: &Target) -> String {
    let limits = target.limits();
    let [x, y, z] = limits.workgroup_size;
    let api = target.other_atoms().map(|api| api.name().to_owned());
    let workgroup = [
        format!("{} invocations", limits.workgroup_invocations),
        format!("at most {x} by {y} by {z}"),
        format!("{} bytes", limits.workgroup_bytes),
    ];
    let mut capabilities: Vec<_> = target.capabilities().map(|it| capability(target, it)).collect();
    capabilities.sort();
    [
        list("takes", [format!("SPIR-V {}", target.version())].into_iter().chain(api)),
        list("workgroups", workgroup),
        list("subgroups", limits.subgroup_size.map(|size| format!("{size} invocations"))),
        list("buffers", [format!("{} in a kernel", limits.buffers), format!("{} bytes each", limits.buffer_bytes)]),
        list("capabilities", capabilities),
        list("extensions", target.extensions().map(|extension| extension.name().to_owned())),
        list("matrices", target.matrix_shapes().iter().map(|shape| format!("({shape})"))),
    ]
    .concat()
}

fn capability(target: &Target, capability: Capability) -> String {
    let memories = [StorageClass::StorageBuffer, StorageClass::Workgroup, StorageClass::Image];
    let reached: Vec<_> =
        memories.iter().filter(|&&class| target.has_in(capability, class)).map(StorageClass::name).collect();
    if reached.len() == memories.len() {
        format!("{capability:?}")
    } else {
        format!("{capability:?} (in {})", reached.join(" and "))
    }
}

/// A heading and its items, wrapped, or nothing if there are none.
fn list(heading: &str, items: impl IntoIterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() + 3 <= WIDTH => *line += &format!(", {item}"),
            Some(_) => lines.push(format!("    {item}")),
            None => lines.push(format!("  {heading}: {item}")),
        }
    }
    if lines.is_empty() { String::new() } else { lines.join(",\n") + "\n" }
}
