//! How one handle to a device compiles kernels, and the pipelines that it has made.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use spirula_compiler::interface::Interface;
use spirula_compiler::{Compiled, Kernel, KernelId, Steps};
use spirula_runtime::{Capability, Error, Target, ir::Pass};

use crate::backend::{Backend, Pipeline};
use crate::draw::DrawPipelines;
use crate::image::check_handles;
use crate::{Device, lock};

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
    /// returns an error that names it.
    #[must_use = "this handle stays as it is"]
    pub fn with_pass(&self, pass: Pass) -> Self {
        let mut options = self.pipelines.options.clone();
        options.passes.push(pass);
        self.with_options(options)
    }
}

pub(crate) struct Pipelines {
    pub(crate) options: Options,
    cache: Mutex<HashMap<KernelId, Arc<Prepared>>>,
    pub(crate) draws: DrawPipelines,
}

/// A kernel that is ready to run.
pub(crate) struct Prepared {
    pub(crate) pipeline: Pipeline,
    pub(crate) interface: Interface,
}

impl Pipelines {
    pub(crate) fn new(options: Options) -> Self {
        Self { options, cache: Mutex::default(), draws: DrawPipelines::default() }
    }

    pub(crate) fn get(&self, backend: &dyn Backend, kernel: &Kernel) -> Result<Arc<Prepared>, Error> {
        if let Some(prepared) = lock(&self.cache).get(kernel.id()) {
            return Ok(prepared.clone());
        }
        // Outside the lock: two threads may compile one kernel, but none waits for another's.
        let compiled = self.compile(backend, kernel)?;
        let prepared = Prepared { pipeline: backend.pipeline(&compiled)?, interface: compiled.interface };
        Ok(lock(&self.cache).entry(kernel.id().clone()).or_insert(Arc::new(prepared)).clone())
    }

    /// This is the only way for a module to reach a back end, and compiling ends by verifying it.
    pub(crate) fn compile(&self, backend: &dyn Backend, kernel: &Kernel) -> Result<Compiled, Error> {
        let takes_opcodes = backend.target().has(Capability::Vulkan) || backend.target().has(Capability::OpenCL);
        let compiled =
            kernel.compile_with(&self.options.target, Steps { passes: &self.options.passes, takes_opcodes })?;
        backend.limits().check_interface(&compiled.interface)?;
        check_handles(backend, &compiled.interface).map(|()| compiled)
    }
}
