//! How one handle to a device compiles kernels, and the pipelines that it has made.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use spirula_compiler::handle::{Format, HandleType};
use spirula_compiler::interface::{GridKind, Interface};
use spirula_compiler::precondition::Launch;
use spirula_compiler::{Api, Compiled, Kernel, KernelId, LaunchOptions, Reports, check_limit};
use spirula_hal::{Backend, Binding, DeviceKind, DrawSettings, Extent, Pipeline, lock};
use spirula_runtime::__private::Widths;
use spirula_runtime::{Capability, Error, Target, ir::Pass};

use crate::element::Element;
use crate::parameter::{Argument, Erased};
use crate::placeholders::Placeholders;
use crate::shared::Shared;

/// Has the form of [`Kernel::compile_with`].
pub(crate) type Compile = fn(&Kernel, &Target, LaunchOptions<'_>) -> Result<Compiled, Error>;

/// All that decides what a kernel compiles to.
#[derive(Clone)]
pub(crate) struct Options {
    /// The compiler ignores this, but code that chooses a kernel may not.
    pub(crate) kind: DeviceKind,
    pub(crate) target: Target,
    pub(crate) passes: Vec<Pass>,
    pub(crate) compile: Compile,
}

pub(crate) struct Pipelines {
    pub(crate) options: Options,
    pub(crate) placeholders: Placeholders,
    cache: Mutex<HashMap<KernelId, Variants>>,
    draws: Mutex<HashMap<DrawKey, Arc<PreparedDraw>>>,
    /// Those that reach bytes through words, once a buffer has needed that.
    by_words: OnceLock<Box<Self>>,
}

/// A kernel's pipeline for each [`GridKind`], once a launch has needed it. Most kernels have one for all three.
type Variants = [Option<Arc<Prepared>>; 3];

/// What a kernel is compiled for, as in [`LaunchOptions`].
#[derive(Clone, Copy)]
pub(crate) struct Work<'a> {
    pub(crate) grid: GridKind,
    pub(crate) reports: Reports,
    pub(crate) first_launch: Option<Launch<'a>>,
}

impl Work<'_> {
    pub(crate) const ANY: Self = Self { grid: GridKind::Workgroups, reports: Reports::Own, first_launch: None };
}

/// A kernel that is ready to run.
pub(crate) struct Prepared {
    pub(crate) pipeline: Pipeline,
    pub(crate) interface: Interface,
    pub(crate) tables: Option<Binding>,
}

#[derive(PartialEq, Eq, Hash)]
struct DrawKey {
    shaders: [KernelId; 2],
    settings: DrawSettings,
    formats: Vec<Format>,
}

/// A vertex and a fragment shader that are ready to draw.
pub(crate) struct PreparedDraw {
    pub(crate) pipeline: Pipeline,
    pub(crate) interfaces: [Interface; 2],
    pub(crate) tables: [Option<Binding>; 2],
    /// What reports for the vertex shader, if that can't.
    pub(crate) rehearsal: Option<Prepared>,
}

/// Moves the large tables of a kernel to the device, if it has any.
fn upload_tables(backend: &dyn Backend, interface: &mut Interface) -> Result<Option<Binding>, Error> {
    let Some(tables) = &mut interface.tables else { return Ok(None) };
    let words = std::mem::take(&mut tables.words);
    let extent = Extent::of_words(words.len());
    let memory = backend.upload(extent, &mut |run, bytes| u32::encode(&words[run], bytes))?;
    Ok(Some(Binding::read_only(tables.binding, memory, extent)))
}

impl Pipelines {
    pub(crate) fn new(options: Options) -> Self {
        Self {
            options,
            placeholders: Placeholders::default(),
            cache: Mutex::default(),
            draws: Mutex::default(),
            by_words: OnceLock::new(),
        }
    }

    /// Those that can take these `arguments`. A shader's index is signed, so an array of bytes ends at 2 GiB.
    pub(crate) fn suited_to<'a>(&self, mut arguments: impl Iterator<Item = &'a Argument<'a>>) -> &Self {
        // A binding may start a little before its view.
        const MOST_BYTES: usize = i32::MAX as usize - (1 << 24);
        let is_large = |Argument(argument): &Argument| matches!(argument, Erased::Slice { raw, .. } if raw.len() * raw.element_size > MOST_BYTES);
        if !arguments.any(is_large) {
            return self;
        }
        self.by_words.get_or_init(|| {
            let target = self.options.target.clone().without(Capability::StorageBuffer8BitAccess);
            Box::new(Self::new(Options { target, ..self.options.clone() }))
        })
    }

    fn prepare(&self, device: &Shared, kernel: &Kernel, work: Work<'_>) -> Result<Prepared, Error> {
        let mut compiled = self.compile(device, kernel, work)?;
        let tables = upload_tables(&*device.backend, &mut compiled.interface)?;
        Ok(Prepared { pipeline: device.backend.pipeline(&compiled)?, interface: compiled.interface, tables })
    }

    pub(crate) fn for_launch(&self, device: &Shared, kernel: &Kernel, work: Work<'_>) -> Result<Arc<Prepared>, Error> {
        let grid = work.grid;
        if let Some(prepared) = lock(&self.cache).get(kernel.id()).and_then(|variants| variants[grid as usize].clone())
        {
            return Ok(prepared);
        }
        // Outside the lock: two threads may compile one kernel, but none waits for another's.
        let prepared = Arc::new(self.prepare(device, kernel, work)?);
        let mut cache = lock(&self.cache);
        let variants = cache.entry(kernel.id().clone()).or_default();
        if !prepared.interface.depends_on_grid {
            variants.iter_mut().for_each(|variant| _ = variant.get_or_insert_with(|| prepared.clone()));
        }
        Ok(variants[grid as usize].get_or_insert(prepared).clone())
    }

    pub(crate) fn for_draw(
        &self,
        device: &Shared,
        shaders: [&Kernel; 2],
        settings: DrawSettings,
        formats: Vec<Format>,
    ) -> Result<Arc<PreparedDraw>, Error> {
        let key = DrawKey { shaders: shaders.map(|shader| shader.id().clone()), settings, formats };
        if let Some(prepared) = lock(&self.draws).get(&key) {
            return Ok(prepared.clone());
        }
        let compile = |shader, reports| self.compile(device, shader, Work { reports, ..Work::ANY });
        let kernels = shaders;
        let mut shaders = [compile(kernels[0], Reports::Own)?, compile(kernels[1], Reports::Own)?];
        let is_rehearsed = !self.options.target.features().vertex_stores && shaders[0].interface.panic_buffer.is_some();
        if is_rehearsed {
            shaders[0] = compile(kernels[0], Reports::Rehearsed)?;
        }
        let [vertex, fragment] = shaders.each_mut().map(|it| upload_tables(&*device.backend, &mut it.interface));
        let tables = [vertex?, fragment?];
        let pipeline = device.rasterizer()?.pipeline(&shaders, settings, &key.formats)?;
        let rehearsal =
            is_rehearsed.then(|| self.prepare(device, kernels[0], Work { reports: Reports::Rehearsal, ..Work::ANY }));
        let prepared = PreparedDraw {
            pipeline,
            tables,
            rehearsal: rehearsal.transpose()?,
            interfaces: shaders.map(|shader| shader.interface),
        };
        Ok(lock(&self.draws).entry(key).or_insert(Arc::new(prepared)).clone())
    }

    /// This is the only way for a module to reach a back end, and compiling ends by verifying it.
    pub(crate) fn compile(
        &self,
        device: &Shared,
        kernel: &Kernel,
        Work { grid, reports, first_launch }: Work<'_>,
    ) -> Result<Compiled, Error> {
        let backend = &device.backend;
        let passes = &self.options.passes;
        let options = LaunchOptions {
            api: backend.info().api,
            grid,
            reports,
            is_sequential: backend.finds_races(),
            passes,
            first_launch,
        };
        let own = &self.options.target;
        // A device that poses as another computes as that would.
        let may_probe = options.api == Api::Vulkan && own.arithmetic() == backend.info().target.arithmetic();
        let compile = |fuses: Option<&Result<Widths, Error>>| {
            let mut arithmetic = own.arithmetic();
            if let Some(fuses) = fuses.filter(|_| may_probe && !own.has(Capability::FMAKHR)) {
                arithmetic.fuses = fuses.clone()?;
            }
            (self.options.compile)(kernel, &own.clone().with_arithmetic(arithmetic), options)
        };
        let known = device.fuses.get();
        let mut compiled = compile(known)?;
        if compiled.interface.emulates_mul_add && may_probe && known.is_none() {
            compiled = compile(Some(device.fuses.get_or_init(|| crate::fusion::probe(&**backend))))?;
        }
        backend.info().limits.check_interface(&compiled.interface)?;
        check_handles(device, &compiled.interface).map(|()| compiled)
    }
}

/// Fails unless the back end takes as many handles as the kernel has.
fn check_handles(device: &Shared, interface: &Interface) -> Result<(), Error> {
    let kernel = interface.name;
    let count = |test: fn(HandleType) -> bool| interface.handles.iter().filter(|slot| test(slot.ty)).count() as u64;
    let scenes = count(|ty| ty == HandleType::AccelerationStructure);
    if scenes > 0 {
        let limit = device.ray_tracing()?.limits().scenes;
        check_limit(scenes, limit, || format!("acceleration structures in `{kernel}`"))?;
    }
    let others = interface.handles.len() as u64 - scenes;
    if others == 0 {
        return Ok(());
    }
    let limits = device.images()?.limits();
    let textures = count(|ty| matches!(ty, HandleType::Texture(..)));
    let stored = count(|ty| matches!(ty, HandleType::Storage(..)));
    check_limit(textures, limits.textures, || format!("textures in `{kernel}`"))?;
    check_limit(stored, limits.storage_textures, || format!("storage textures in `{kernel}`"))?;
    check_limit(others - textures - stored, limits.samplers, || format!("samplers in `{kernel}`"))
}
