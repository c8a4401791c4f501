//! How one handle to a device compiles kernels, and the pipelines that it has made.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use spirula_compiler::interface::Interface;
use spirula_compiler::{Kernel, KernelId};
use spirula_runtime::{Error, Target};

use crate::backend::{Backend, Pipeline};
use crate::lock;

/// All that decides what a kernel compiles to.
#[derive(Clone)]
pub(crate) struct Options {
    pub(crate) target: Target,
}

impl Options {
    pub(crate) fn new(target: Target) -> Self {
        Self { target }
    }
}

pub(crate) struct Pipelines {
    pub(crate) options: Options,
    cache: Mutex<HashMap<KernelId, Arc<Prepared>>>,
}

/// A kernel that is ready to run.
pub(crate) struct Prepared {
    pub(crate) pipeline: Pipeline,
    pub(crate) interface: Interface,
}

impl Pipelines {
    pub(crate) fn new(options: Options) -> Self {
        Self { options, cache: Mutex::default() }
    }

    pub(crate) fn get(&self, backend: &dyn Backend, kernel: &Kernel) -> Result<Arc<Prepared>, Error> {
        if let Some(prepared) = lock(&self.cache).get(kernel.id()) {
            return Ok(prepared.clone());
        }
        // Outside the lock: two threads may compile one kernel, but none waits for another's.
        backend.limits().check_workgroup(kernel.name(), kernel.workgroup_size())?;
        // This is the only way for a module to reach a back end, and `compile` ends by verifying it.
        let compiled = kernel.compile(&self.options.target)?;
        backend.limits().check_interface(&compiled.interface)?;
        let prepared = Prepared { pipeline: backend.pipeline(&compiled)?, interface: compiled.interface };
        Ok(lock(&self.cache).entry(kernel.id().clone()).or_insert(Arc::new(prepared)).clone())
    }
}
