//! What the driver makes of a kernel, by `VK_KHR_pipeline_executable_properties`.

use std::ffi::CStr;
use std::sync::Arc;

use ash::khr::pipeline_executable_properties::Device as Executables;
use ash::vk::{self, PipelineExecutableStatisticFormatKHR as Format};
use spirula_compiler::Compiled;
use spirula_hal::{Listing, Statistic, Statistics};
use spirula_runtime::Error;

use crate::context::Context;
use crate::failure::failure;
use crate::pipeline::ComputePipeline;

const DOING: &str = "asking about a kernel";

pub(crate) fn of(context: &Arc<Context>, executables: &Executables, kernel: &Compiled) -> Result<Statistics, Error> {
    use vk::PipelineCreateFlags as Flags;
    let flags = Flags::CAPTURE_STATISTICS_KHR | Flags::CAPTURE_INTERNAL_REPRESENTATIONS_KHR;
    let pipeline = ComputePipeline::new(context, kernel, flags)?;
    let raw = pipeline.object.raw;
    // SAFETY: the pipeline is this device's.
    let parts =
        unsafe { executables.get_pipeline_executable_properties(&vk::PipelineInfoKHR::default().pipeline(raw)) };
    let mut statistics = Statistics::default();
    for index in 0..parts.map_err(failure(DOING))?.len() as u32 {
        let part = vk::PipelineExecutableInfoKHR::default().pipeline(raw).executable_index(index);
        // SAFETY: the pipeline was made with the flags for both, and has an executable at this index.
        unsafe {
            let figures = executables.get_pipeline_executable_statistics(&part).map_err(failure(DOING))?;
            statistics.figures.extend(figures.iter().map(figure));
            statistics.listings.extend(listings(executables, &part).map_err(failure(DOING))?);
        }
    }
    Ok(statistics)
}

fn text<E>(name: Result<&CStr, E>) -> String {
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn figure(figure: &vk::PipelineExecutableStatisticKHR) -> Statistic {
    // SAFETY: the format says which field was written.
    let value = unsafe {
        match figure.format {
            Format::BOOL32 => figure.value.b32.into(),
            Format::INT64 => figure.value.i64 as f64,
            Format::UINT64 => figure.value.u64 as f64,
            _ => figure.value.f64,
        }
    };
    Statistic { name: text(figure.name_as_c_str()), description: text(figure.description_as_c_str()), value }
}

/// # Safety
///
/// The pipeline must have the executable, and have captured its representations.
unsafe fn listings(
    executables: &Executables,
    part: &vk::PipelineExecutableInfoKHR,
) -> ash::prelude::VkResult<Vec<Listing>> {
    // SAFETY: the caller promises what this needs. It gives only the sizes.
    let mut found = unsafe { executables.get_pipeline_executable_internal_representations(part) }?;
    let mut texts = Vec::from_iter(found.iter().map(|it| vec![0u8; it.data_size]));
    found.iter_mut().zip(&mut texts).for_each(|(it, text)| it.p_data = text.as_mut_ptr().cast());
    let mut count = found.len() as u32;
    let fill = executables.fp().get_pipeline_executable_internal_representations_khr;
    // SAFETY: there are so many, and each has room for the size that it states.
    unsafe { fill(executables.device(), part, &mut count, found.as_mut_ptr()) }.result()?;
    let readable = found.iter().zip(&texts).filter(|(it, _)| it.is_text != vk::FALSE);
    let listing = |(it, bytes): (&vk::PipelineExecutableInternalRepresentationKHR, &Vec<u8>)| Listing {
        name: text(it.name_as_c_str()),
        text: text(CStr::from_bytes_until_nul(bytes)),
    };
    Ok(readable.map(listing).collect())
}
