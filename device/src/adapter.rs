//! The devices that could be opened, and the choice among them by `SPIRULA_DEVICE`.

use std::fmt;

use spirula_hal::{AdapterInfo, DeviceKind};
use spirula_runtime::{Error, Misuse};

use crate::device::Device;

const VARIABLE: &str = "SPIRULA_DEVICE";

/// A device that is not open yet. [`Device::adapters`] lists them.
///
/// `Display` gives its name, API, kind and driver.
#[derive(Clone, Debug)]
pub struct Adapter {
    source: &'static Source,
    /// Its position among those of its API.
    index: usize,
    info: AdapterInfo,
}

/// A back end that finds its own devices.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) api: &'static str,
    /// The best comes first.
    pub(crate) list: fn() -> Result<Vec<AdapterInfo>, Error>,
    pub(crate) open: fn(usize) -> Result<Device, Error>,
}

impl Source {
    fn adapters(&'static self) -> Result<Vec<Adapter>, Error> {
        Ok((0..).zip((self.list)()?).map(|(index, info)| Adapter { source: self, index, info }).collect())
    }

    /// Opens the best device that opens. The error is that of the best.
    #[cfg(any(feature = "vulkan", feature = "opencl", test))]
    pub(crate) fn open_best(&'static self) -> Result<Device, Error> {
        let api = self.api;
        let adapters = self.adapters()?;
        let mut first_error = None;
        for (position, adapter) in adapters.iter().enumerate() {
            let AdapterInfo { name, kind, .. } = &adapter.info;
            match adapter.open() {
                Ok(device) => {
                    log::info!("{api}: chose `{name}` ({kind:?}), the first of the best kind among {}", adapters.len());
                    for AdapterInfo { name, kind, .. } in adapters[position + 1..].iter().map(|it| &it.info) {
                        log::info!("{api}: passed over `{name}` ({kind:?}), which is of no better kind");
                    }
                    return Ok(device);
                }
                Err(error) => {
                    log::warn!("{api}: passed over `{name}`, which fails to open: {error}");
                    first_error.get_or_insert(error);
                }
            }
        }
        Err(first_error.unwrap_or_else(|| Error::NoDevice(format!("the {api} driver has no device that can compute"))))
    }
}

/// A driver is loaded only when the iterator comes to it.
pub(crate) fn list(sources: &[&'static Source]) -> impl Iterator<Item = Adapter> {
    sources.iter().flat_map(|source| {
        source.adapters().inspect_err(|error| log::info!("{}: no devices: {error}", source.api)).unwrap_or_default()
    })
}

/// The adapter that `SPIRULA_DEVICE` names, if that is set.
pub(crate) fn requested(sources: &[&'static Source]) -> Result<Option<Adapter>, Error> {
    let wanted = std::env::var_os(VARIABLE).unwrap_or_default();
    let wanted = wanted.to_string_lossy().trim().to_lowercase();
    if wanted.is_empty() { Ok(None) } else { named(sources, &wanted).map(Some) }
}

/// `wanted` is a position in the list, the name of an API, or a part of a device's name, in lower case.
fn named(sources: &[&'static Source], wanted: &str) -> Result<Adapter, Error> {
    let by_api = sources.iter().find(|source| source.api.to_lowercase() == wanted);
    let by_position = || list(sources).nth(wanted.parse().ok()?);
    let by_name = || list(sources).find(|adapter| adapter.name().to_lowercase().contains(wanted));
    let found = match by_api {
        Some(source) => list(&[source]).next(),
        // A model's number, such as 4090, is a part of a name.
        None if wanted.len() < 3 && wanted.parse::<u8>().is_ok() => by_position(),
        None => by_name(),
    };
    let found = found.inspect(|adapter| log::info!("{VARIABLE} chose {adapter}"));
    found.ok_or_else(|| {
        let all: Vec<_> =
            list(sources).enumerate().map(|(position, adapter)| format!("{position}: {adapter}")).collect();
        Misuse::UnknownName.error(format!("{VARIABLE} is `{wanted}`, which names none of these: {}", all.join("; ")))
    })
}

impl Adapter {
    /// What the device calls itself.
    pub fn name(&self) -> &str {
        &self.info.name
    }

    /// `Vulkan`, `OpenCL` or `CPU`.
    pub fn api(&self) -> &'static str {
        self.source.api
    }

    /// Whether it is a GPU, and of which sort.
    pub fn kind(&self) -> DeviceKind {
        self.info.kind
    }

    /// The name and the version of its driver.
    pub fn driver(&self) -> &str {
        &self.info.driver
    }

    /// Opens it. Each call gives another device.
    ///
    /// # Errors
    ///
    /// The driver refuses, or the device has gone.
    pub fn open(&self) -> Result<Device, Error> {
        (self.source.open)(self.index)
    }
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}, {:?}, {})", self.name(), self.api(), self.kind(), self.driver())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gpus(names: &[&str]) -> Result<Vec<AdapterInfo>, Error> {
        Ok(names
            .iter()
            .map(|&name| AdapterInfo { name: name.into(), kind: DeviceKind::Gpu, driver: "1".into() })
            .collect())
    }

    static FLAKY: Source = Source {
        api: "Vulkan",
        list: || gpus(&["GeForce RTX 4090", "Radeon 680M"]),
        open: |index| if index == 0 { Err(Error::Driver("no".into())) } else { Ok(Device::cpu_checked()) },
    };
    static BROKEN: Source =
        Source { api: "OpenCL", list: || gpus(&["cpu-zen", "B"]), open: |index| Err(Error::Driver(index.to_string())) };
    static OWN: Source = Source { api: "CPU", list: || gpus(&["executor"]), open: |_| Ok(Device::cpu()) };

    #[test]
    fn the_next_adapter_is_tried_and_the_first_error_is_given() {
        assert_eq!(FLAKY.open_best().unwrap().name(), Device::cpu_checked().name());
        assert_eq!(BROKEN.open_best().unwrap_err(), Error::Driver("0".into()));
    }

    #[test]
    fn an_adapter_is_named_by_its_position_its_api_or_a_part_of_its_name() {
        let name = |wanted| named(&[&FLAKY, &BROKEN, &OWN], wanted).map(|adapter| adapter.info.name);
        let found = ["1", "radeon", "4090", "opencl", "cpu"].map(|wanted| name(wanted).unwrap());
        assert_eq!(found, ["Radeon 680M", "Radeon 680M", "GeForce RTX 4090", "cpu-zen", "executor"]);
        for wanted in ["9", "arc"] {
            assert!(name(wanted).unwrap_err().to_string().contains("1: Radeon 680M (Vulkan, Gpu, 1);"));
        }
    }
}
