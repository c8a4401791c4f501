//! Finds the system's Vulkan loader.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use spirula_runtime::Error;

/// The loader is never unloaded: drivers leave threads and exit handlers behind that point into it.
static LOADER: LazyLock<Result<ash::Entry, String>> = LazyLock::new(|| {
    let sdk = std::env::var_os("VULKAN_SDK").map(PathBuf::from);
    // SAFETY: this runs the initialisers of the system's Vulkan loader, which any Vulkan program has to trust.
    let found = unsafe {
        let mut others = other_places(std::env::consts::OS, sdk.as_deref()).into_iter();
        ash::Entry::load().or_else(|error| others.find_map(|path| ash::Entry::load_from(path).ok()).ok_or(error))
    };
    found.map_err(|error| format!("the Vulkan loader is not installed ({error})"))
});

pub(crate) fn entry() -> Result<&'static ash::Entry, Error> {
    LOADER.as_ref().map_err(|reason| Error::NoDevice(reason.clone()))
}

/// macOS has no loader of its own, and doesn't search where the SDK, Homebrew or MacPorts put one. MoltenVK can do
/// without a loader.
fn other_places(system: &str, sdk: Option<&Path>) -> Vec<PathBuf> {
    if system != "macos" {
        return Vec::new();
    }
    let prefixes = || sdk.into_iter().chain(["/opt/homebrew", "/usr/local", "/opt/local"].map(Path::new));
    let everywhere = |name| prefixes().map(move |prefix| prefix.join("lib").join(name));
    ["libvulkan.1.dylib", "libMoltenVK.dylib"].into_iter().flat_map(everywhere).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn macos_has_its_loader_in_the_sdk_or_in_homebrew() {
        let places = other_places("macos", Some(Path::new("/sdk")));
        let first =
            ["/sdk/lib", "/opt/homebrew/lib", "/usr/local/lib"].map(|it| Path::new(it).join("libvulkan.1.dylib"));
        assert_eq!(places[..3], first);
        assert!(places.ends_with(&["/opt/local/lib/libMoltenVK.dylib".into()]));
        assert!(other_places("linux", Some(Path::new("/sdk"))).is_empty());
    }
}
