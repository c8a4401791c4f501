//! The devices here, through each API that reaches them.

use std::fmt;

use spirula::{Adapter, Device};

pub enum Subject {
    Own(Adapter),
    Wgpu(wgpu::Adapter),
}

impl Subject {
    pub fn all() -> Vec<Self> {
        let through_wgpu = pollster::block_on(wgpu::Instance::default().enumerate_adapters(wgpu::Backends::all()));
        Device::adapters().into_iter().map(Self::Own).chain(through_wgpu.into_iter().map(Self::Wgpu)).collect()
    }

    pub fn open(&self) -> Result<Device, String> {
        let adapter = match self {
            Self::Own(adapter) => return adapter.open().map_err(|error| error.to_string()),
            Self::Wgpu(adapter) => adapter,
        };
        use wgpu::Features as F;
        let integers = F::SHADER_INT64 | F::SHADER_INT64_ATOMIC_ALL_OPS | F::SHADER_INT64_ATOMIC_MIN_MAX;
        let required_features = adapter.features() & (integers | F::SHADER_F64 | F::SUBGROUP);
        let request =
            wgpu::DeviceDescriptor { required_features, required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&request)).map_err(|error| error.to_string())?;
        Ok(Device::from_wgpu(&device, &queue))
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(adapter) => adapter.fmt(f),
            Self::Wgpu(adapter) => {
                let wgpu::AdapterInfo { name, backend, driver, driver_info, .. } = adapter.get_info();
                write!(f, "{name} (wgpu on {backend}, {driver} {driver_info})")
            }
        }
    }
}
