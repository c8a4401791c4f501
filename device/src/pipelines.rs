//! How one handle to a device compiles kernels, and the pipelines that it has made.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use spirula_compiler::interface::{GridKind, Interface};
use spirula_compiler::{Compiled, Kernel, KernelId, LaunchOptions, Steps};
use spirula_runtime::{Capability, Error, Target, ir::Pass};

use crate::backend::{Backend, Binding, Extent, Pipeline};
use crate::bind::{Bound, bind};
use crate::draw::DrawPipelines;
use crate::image::{bind_handles, check_handles};
use crate::parameter::Argument;
use crate::{Device, Element, lock};

/// All that decides what a kernel compiles to.
#[derive(Clone)]
pub(crate) struct Options {
    pub(crate) target: Target,
    pub(crate) passes: Vec<Pass>,
}

impl Options {
    pub(crate) fn new(target: Target) -> Self {
        Self { target, passes: Vec::new() }
    }
}

impl Device {
    /// Another handle to this device and its buffers, which runs `pass` on each kernel, after this one's passes.
    ///
    /// The pass sees valid SPIR-V with the user's own ops still in it. If it fails or leaves invalid IR, the launch
    /// returns an error that names it. Each index is clamped afterwards, so a faulty pass corrupts no other memory.
    #[must_use = "this handle stays as it is"]
    pub fn with_pass(&self, pass: Pass) -> Self {
        let mut options = self.pipelines.options.clone();
        options.passes.push(pass);
        self.with_options(options)
    }
}

pub(crate) struct Pipelines {
    pub(crate) options: Options,
    cache: Mutex<HashMap<KernelId, Variants>>,
    pub(crate) draws: DrawPipelines,
}

/// A kernel's pipeline for each [`GridKind`], once a launch has needed it. Most kernels have one for all three.
type Variants = [Option<Arc<Prepared>>; 3];

/// A kernel that is ready to run.
pub(crate) struct Prepared {
    pub(crate) pipeline: Pipeline,
    pub(crate) interface: Interface,
    tables: Option<Binding>,
}

impl Prepared {
    pub(crate) fn bind(&self, device: &Device, arguments: &[Argument<'_>]) -> Result<Bound, Error> {
        let mut bound = bind(device, &self.interface, arguments)?;
        bound.buffers.extend(self.tables.clone());
        bind_handles(device, &self.interface, arguments, &mut bound).map(|()| bound)
    }
}

/// Moves the large tables of a kernel to the device, if it has any.
pub(crate) fn upload_tables(backend: &dyn Backend, interface: &mut Interface) -> Result<Option<Binding>, Error> {
    let Some(tables) = &mut interface.tables else { return Ok(None) };
    let words = std::mem::take(&mut tables.words);
    let extent = Extent { len: words.len(), element_size: 4 };
    let memory = backend.upload(extent, &mut |run, bytes| u32::encode(&words[run], bytes))?;
    Ok(Some(Binding::read_only(tables.binding, memory, extent)))
}

impl Pipelines {
    pub(crate) fn new(options: Options) -> Self {
        Self { options, cache: Mutex::default(), draws: DrawPipelines::default() }
    }

    pub(crate) fn get(&self, backend: &dyn Backend, kernel: &Kernel, grid: GridKind) -> Result<Arc<Prepared>, Error> {
        if let Some(prepared) = lock(&self.cache).get(kernel.id()).and_then(|variants| variants[grid as usize].clone())
        {
            return Ok(prepared);
        }
        // Outside the lock: two threads may compile one kernel, but none waits for another's.
        let mut compiled = self.compile(backend, kernel, grid)?;
        let tables = upload_tables(backend, &mut compiled.interface)?;
        let pipeline = backend.pipeline(&compiled)?;
        let prepared = Arc::new(Prepared { pipeline, interface: compiled.interface, tables });
        let mut cache = lock(&self.cache);
        let variants = cache.entry(kernel.id().clone()).or_default();
        if !prepared.interface.depends_on_grid {
            variants.iter_mut().for_each(|variant| _ = variant.get_or_insert_with(|| prepared.clone()));
        }
        Ok(variants[grid as usize].get_or_insert(prepared).clone())
    }

    /// This is the only way for a module to reach a back end, and compiling ends by verifying it.
    pub(crate) fn compile(&self, backend: &dyn Backend, kernel: &Kernel, grid: GridKind) -> Result<Compiled, Error> {
        let takes_opcodes = backend.target().has(Capability::Vulkan) || backend.target().has(Capability::OpenCL);
        let steps = Steps { passes: &self.options.passes, takes_opcodes };
        let options = LaunchOptions { grid, is_sequential: backend.finds_races() };
        let compiled = kernel.compile_with(&self.options.target, steps, options)?;
        backend.limits().check_interface(&compiled.interface)?;
        check_handles(backend, &compiled.interface).map(|()| compiled)
    }
}
