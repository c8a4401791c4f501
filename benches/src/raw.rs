//! Runs a shader directly on `ash`, with nothing of Spirula's.

use std::cell::{Cell, RefCell};

use ash::vk;

use crate::Outcome;

const LOCAL: vk::MemoryPropertyFlags = vk::MemoryPropertyFlags::DEVICE_LOCAL;
const MAPPED: vk::MemoryPropertyFlags = vk::MemoryPropertyFlags::from_raw(
    vk::MemoryPropertyFlags::HOST_VISIBLE.as_raw()
        | vk::MemoryPropertyFlags::HOST_COHERENT.as_raw()
        | vk::MemoryPropertyFlags::HOST_CACHED.as_raw(),
);

/// A Vulkan 1.3 device with one command buffer.
pub struct Gpu {
    device: ash::Device,
    queue: vk::Queue,
    commands: vk::CommandBuffer,
    fence: vk::Fence,
    memory_types: Vec<vk::MemoryType>,
    /// Whether the host can use the device's memory in place, at full speed.
    shares_memory: bool,
    /// Transfers go through this otherwise. It is kept, since making one is slow.
    staging: Cell<Option<Buffer>>,
    /// Those to free on drop. All else is small, and lives as long as the process.
    buffers: RefCell<Vec<Buffer>>,
    /// What the driver calls itself.
    pub driver: String,
    /// Whether the driver runs on the host's processor, as lavapipe does.
    pub is_software: bool,
    _loader: std::mem::ManuallyDrop<ash::Entry>,
}

#[derive(Clone, Copy)]
pub struct Buffer {
    raw: vk::Buffer,
    memory: vk::DeviceMemory,
    words: usize,
    /// Null unless the host can reach the memory.
    mapped: *mut u32,
}

/// A pipeline with its buffers bound.
pub struct Shader {
    pipeline: vk::Pipeline,
    layout: vk::PipelineLayout,
    set: vk::DescriptorSet,
    arguments: Vec<u8>,
}

impl Gpu {
    /// Opens the first device of this name.
    pub fn open(name: &str) -> Outcome<Self> {
        // SAFETY: each handle comes from the call before it, and the loader is never unloaded.
        unsafe {
            let loader = std::mem::ManuallyDrop::new(ash::Entry::load()?);
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let instance =
                loader.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)?;
            let is_wanted = |&physical: &_| {
                let properties = instance.get_physical_device_properties(physical);
                properties.api_version >= vk::API_VERSION_1_3
                    && properties.device_name_as_c_str().is_ok_and(|found| found.to_string_lossy() == name)
            };
            let physical = instance.enumerate_physical_devices()?.into_iter().find(is_wanted);
            let physical = physical.ok_or("the baselines need Vulkan 1.3")?;
            let families = instance.get_physical_device_queue_family_properties(physical);
            let family = families.iter().position(|family| family.queue_flags.contains(vk::QueueFlags::COMPUTE));
            let family = family.ok_or("the device can't compute")? as u32;
            let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
            let device = create_device(&instance, physical, &queues)?;
            let pool = vk::CommandPoolCreateInfo::default()
                .queue_family_index(family)
                .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER);
            let pool = device.create_command_pool(&pool, None)?;
            let commands = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let memory_types =
                instance.get_physical_device_memory_properties(physical).memory_types_as_slice().to_vec();
            let mut driver = vk::PhysicalDeviceDriverProperties::default();
            let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
            instance.get_physical_device_properties2(physical, &mut properties);
            Ok(Self {
                is_software: properties.properties.device_type == vk::PhysicalDeviceType::CPU,
                shares_memory: memory_types.iter().any(|kind| kind.property_flags.contains(LOCAL | MAPPED)),
                driver: driver.driver_info_as_c_str()?.to_string_lossy().into_owned(),
                staging: Cell::default(),
                buffers: RefCell::default(),
                queue: device.get_device_queue(family, 0),
                commands: device.allocate_command_buffers(&commands)?[0],
                fence: device.create_fence(&vk::FenceCreateInfo::default(), None)?,
                memory_types,
                device,
                _loader: loader,
            })
        }
    }

    fn allocate(&self, words: usize, flags: vk::MemoryPropertyFlags) -> Outcome<Buffer> {
        use vk::BufferUsageFlags as Usage;
        let usage = Usage::STORAGE_BUFFER | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        // SAFETY: the memory meets the buffer's requirements.
        unsafe {
            let info = vk::BufferCreateInfo::default().size(4 * words as u64).usage(usage);
            let raw = self.device.create_buffer(&info, None)?;
            let needs = self.device.get_buffer_memory_requirements(raw);
            let fits = |&i: &usize| {
                needs.memory_type_bits >> i & 1 == 1 && self.memory_types[i].property_flags.contains(flags)
            };
            let kind = (0..self.memory_types.len()).find(fits).ok_or("the device has no suitable memory")?;
            let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(kind as u32);
            let memory = self.device.allocate_memory(&info, None)?;
            self.device.bind_buffer_memory(raw, memory, 0)?;
            let mapped = match flags.contains(MAPPED) {
                true => self.device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast(),
                false => std::ptr::null_mut(),
            };
            let buffer = Buffer { raw, memory, words, mapped };
            self.buffers.borrow_mut().push(buffer);
            Ok(buffer)
        }
    }

    /// # Safety
    ///
    /// Nothing may use the buffer afterwards.
    pub unsafe fn free(&self, buffer: Buffer) {
        self.buffers.borrow_mut().retain(|other| other.raw != buffer.raw);
        // SAFETY: every submission has been waited for.
        unsafe {
            self.device.destroy_buffer(buffer.raw, None);
            self.device.free_memory(buffer.memory, None);
        }
    }

    /// The mapped buffer that the host reaches `buffer` through, which may be itself.
    fn mapped(&self, buffer: Buffer) -> Outcome<Buffer> {
        if self.shares_memory {
            return Ok(buffer);
        }
        let staging = self.staging.get().filter(|staging| staging.words >= buffer.words);
        let staging = staging.map_or_else(|| self.allocate(buffer.words, MAPPED), Ok)?;
        self.staging.set(Some(staging));
        Ok(staging)
    }

    /// Makes a device-local buffer.
    pub fn upload(&self, words: &[u32]) -> Outcome<Buffer> {
        let buffer = self.allocate(words.len(), if self.shares_memory { LOCAL | MAPPED } else { LOCAL })?;
        let staging = self.mapped(buffer)?;
        // SAFETY: the mapping has this many words, and every submission has been waited for.
        unsafe { staging.mapped.copy_from_nonoverlapping(words.as_ptr(), words.len()) };
        self.copy(staging, buffer).map(|()| buffer)
    }

    pub fn download(&self, buffer: Buffer) -> Outcome<Vec<u32>> {
        let staging = self.mapped(buffer)?;
        self.copy(buffer, staging)?;
        // SAFETY: the mapping has this many words, and the device has finished writing them.
        Ok(unsafe { std::slice::from_raw_parts(staging.mapped, buffer.words) }.to_vec())
    }

    fn copy(&self, from: Buffer, to: Buffer) -> Outcome<()> {
        if from.raw == to.raw { Ok(()) } else { self.copy_often(from, to, 1) }
    }

    /// Makes each copy after the one before it, in one submission, and waits.
    pub fn copy_often(&self, from: Buffer, to: Buffer, times: usize) -> Outcome<()> {
        let region = vk::BufferCopy::default().size(4 * from.words.min(to.words) as u64);
        let stage = vk::PipelineStageFlags::TRANSFER;
        let write = vk::AccessFlags::TRANSFER_WRITE;
        let barrier = [vk::MemoryBarrier::default().src_access_mask(write).dst_access_mask(write)];
        // SAFETY: `submit` is recording, and both buffers contain the region.
        self.submit(|| unsafe {
            for time in 0..times {
                if time > 0 {
                    self.device.cmd_pipeline_barrier(
                        self.commands,
                        stage,
                        stage,
                        Default::default(),
                        &barrier,
                        &[],
                        &[],
                    );
                }
                self.device.cmd_copy_buffer(self.commands, from.raw, to.raw, &[region]);
            }
        })
    }

    /// Makes a pipeline of `code`.
    ///
    /// # Safety
    ///
    /// The code must be valid, take `buffers` from binding 0 and `arguments` as push constants, and stay in bounds.
    pub unsafe fn shader(&self, code: &[u32], buffers: &[Buffer], arguments: &[u32]) -> Outcome<Shader> {
        let device = &self.device;
        let stage = vk::ShaderStageFlags::COMPUTE;
        let kind = vk::DescriptorType::STORAGE_BUFFER;
        let binding =
            vk::DescriptorSetLayoutBinding::default().descriptor_type(kind).descriptor_count(1).stage_flags(stage);
        let bindings: Vec<_> = (0..buffers.len() as u32).map(|i| binding.binding(i)).collect();
        let pushed = [vk::PushConstantRange::default().stage_flags(stage).size(size_of_val(arguments) as u32)];
        let sizes = [vk::DescriptorPoolSize { ty: kind, descriptor_count: buffers.len() as u32 }];
        // SAFETY: the layouts are what the caller promises of the code.
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            let sets = [device.create_descriptor_set_layout(&info, None)?];
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&pushed);
            let layout = device.create_pipeline_layout(&info, None)?;
            let module = device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(code), None)?;
            let stage = vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main");
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
            let pipeline =
                device.create_compute_pipelines(Default::default(), &[info], None).map_err(|(_, code)| code)?[0];

            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = device.create_descriptor_pool(&info, None)?;
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&sets);
            let set = device.allocate_descriptor_sets(&info)?[0];
            for (i, buffer) in (0..).zip(buffers) {
                let range = [vk::DescriptorBufferInfo::default().buffer(buffer.raw).range(vk::WHOLE_SIZE)];
                let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(i).descriptor_type(kind);
                device.update_descriptor_sets(&[write.buffer_info(&range)], &[]);
            }
            Ok(Shader {
                pipeline,
                layout,
                set,
                arguments: arguments.iter().flat_map(|word| word.to_ne_bytes()).collect(),
            })
        }
    }

    /// Dispatches each shader after the one before it, in one submission, and waits.
    pub fn run_all(&self, dispatches: &[(&Shader, [u32; 2])]) -> Outcome<()> {
        let device = &self.device;
        let commands = self.commands;
        let point = vk::PipelineBindPoint::COMPUTE;
        let stage = vk::PipelineStageFlags::COMPUTE_SHADER;
        let barrier = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::SHADER_WRITE)
            .dst_access_mask(vk::AccessFlags::SHADER_READ | vk::AccessFlags::SHADER_WRITE);
        let mut bound = None;
        // SAFETY: `submit` is recording, and whoever made each shader has vouched for it.
        self.submit(|| unsafe {
            for &(shader, [x, y]) in dispatches {
                if bound.is_some() {
                    device.cmd_pipeline_barrier(commands, stage, stage, Default::default(), &[barrier], &[], &[]);
                }
                if bound.replace(shader.pipeline) != Some(shader.pipeline) {
                    device.cmd_bind_pipeline(commands, point, shader.pipeline);
                }
                device.cmd_bind_descriptor_sets(commands, point, shader.layout, 0, &[shader.set], &[]);
                device.cmd_push_constants(commands, shader.layout, vk::ShaderStageFlags::COMPUTE, 0, &shader.arguments);
                device.cmd_dispatch(commands, x, y, 1);
            }
        })
    }

    /// Runs what `record` records, makes its writes visible to all that follows, and waits.
    fn submit(&self, record: impl FnOnce()) -> Outcome<()> {
        use vk::{AccessFlags as Access, PipelineStageFlags as Stage};
        let device = &self.device;
        let commands = self.commands;
        let barrier = vk::MemoryBarrier::default()
            .src_access_mask(Access::MEMORY_WRITE)
            .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE);
        let stages = Stage::COMPUTE_SHADER | Stage::TRANSFER;
        let readers = stages | Stage::HOST;
        let begin = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the last submission has been waited for, so the command buffer and the fence are free.
        unsafe {
            device.begin_command_buffer(commands, &begin)?;
            record();
            device.cmd_pipeline_barrier(commands, stages, readers, Default::default(), &[barrier], &[], &[]);
            device.end_command_buffer(commands)?;
            device.queue_submit(self.queue, &[vk::SubmitInfo::default().command_buffers(&[commands])], self.fence)?;
            device.wait_for_fences(&[self.fence], true, u64::MAX)?;
            Ok(device.reset_fences(&[self.fence])?)
        }
    }
}

/// A device with all the features of Vulkan 1.3 that it has, and its cooperative matrices, but no robustness.
unsafe fn create_device(
    instance: &ash::Instance,
    physical: vk::PhysicalDevice,
    queues: &[vk::DeviceQueueCreateInfo],
) -> Outcome<ash::Device> {
    let matrices = ash::khr::cooperative_matrix::NAME;
    let mut of_1_1 = vk::PhysicalDeviceVulkan11Features::default();
    let mut of_1_2 = vk::PhysicalDeviceVulkan12Features::default();
    let mut of_1_3 = vk::PhysicalDeviceVulkan13Features::default();
    let mut of_matrices = vk::PhysicalDeviceCooperativeMatrixFeaturesKHR::default();
    // SAFETY: the caller's device belongs to the instance, and only what it has is enabled.
    unsafe {
        let known = instance.enumerate_device_extension_properties(physical)?;
        let has_matrices = known.iter().any(|it| it.extension_name_as_c_str() == Ok(matrices));
        let extensions = Vec::from_iter(has_matrices.then_some(matrices.as_ptr()));
        let mut features =
            vk::PhysicalDeviceFeatures2::default().push_next(&mut of_1_1).push_next(&mut of_1_2).push_next(&mut of_1_3);
        if has_matrices {
            features = features.push_next(&mut of_matrices);
        }
        instance.get_physical_device_features2(physical, &mut features);
        features.features.robust_buffer_access = vk::FALSE;
        let info = vk::DeviceCreateInfo::default().queue_create_infos(queues).enabled_extension_names(&extensions);
        Ok(instance.create_device(physical, &info.push_next(&mut features), None)?)
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: a buffer is only used through the `Gpu` that made it.
        self.buffers.take().into_iter().for_each(|buffer| unsafe { self.free(buffer) });
    }
}
