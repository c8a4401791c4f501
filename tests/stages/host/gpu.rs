//! The device, under the validation layer. Any warning or error of the layer's fails the test.

use std::cell::RefCell;
use std::ffi::{CStr, c_void};
use std::sync::{LazyLock, Mutex};

use ash::prelude::VkResult;
use ash::{ext, khr, vk};

use super::Output;

const LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// The loader is never unloaded, since drivers leave threads behind that point into it.
static LOADER: LazyLock<ash::Entry> = LazyLock::new(|| {
    // SAFETY: This runs the initialisers of the system's Vulkan loader, which any Vulkan program has to trust.
    unsafe { ash::Entry::load() }.expect("the Vulkan loader is installed")
});

#[derive(Default)]
struct Log {
    complaints: Mutex<Vec<String>>,
    prints: Mutex<Vec<String>>,
}

type Destructor = Box<dyn FnOnce(&Gpu) + Send>;

pub struct Gpu {
    pub(super) instance: ash::Instance,
    pub(super) physical: vk::PhysicalDevice,
    pub(super) device: ash::Device,
    pub(super) queue: vk::Queue,
    pub(super) outputs: RefCell<Vec<Output>>,
    destructors: RefCell<Vec<Destructor>>,
    messenger: vk::DebugUtilsMessengerEXT,
    log: &'static Log,
}

impl Gpu {
    /// Lends a device that no other test is using. They are kept, since each takes seconds over its first acceleration
    /// structure.
    pub fn with<R>(test: impl FnOnce(&Gpu) -> R) -> R {
        static IDLE: Mutex<Vec<Gpu>> = Mutex::new(Vec::new());
        let idle = IDLE.lock().unwrap().pop();
        let gpu = idle.unwrap_or_else(|| Self::open(false));
        let result = test(&gpu);
        IDLE.lock().unwrap().push(gpu);
        result
    }

    /// A device whose shaders the layer rewrites, so that they can print.
    pub fn for_printing() -> Self {
        Self::open(true)
    }

    fn open(has_printf: bool) -> Self {
        use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type};
        let log: &Log = Box::leak(Box::default());
        let listener = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::INFO | Severity::WARNING | Severity::ERROR)
            .message_type(Type::GENERAL | Type::VALIDATION | Type::PERFORMANCE)
            .pfn_user_callback(Some(listen))
            .user_data(std::ptr::from_ref(log).cast_mut().cast());
        let instance = create_instance(has_printf, listener);
        // SAFETY: The log is never freed, and the device has a queue of family 0.
        unsafe {
            let debug = ext::debug_utils::Instance::new(&LOADER, &instance);
            let messenger = debug.create_debug_utils_messenger(&listener, None).unwrap();
            let is_cpu =
                |it: &_| instance.get_physical_device_properties(*it).device_type == vk::PhysicalDeviceType::CPU;
            let all = instance.enumerate_physical_devices().unwrap();
            let physical = all.into_iter().find(is_cpu).expect("lavapipe is installed");
            let device = create_device(&instance, physical);
            let queue = device.get_device_queue(0, 0);
            let outputs = RefCell::default();
            Self { instance, physical, device, queue, outputs, destructors: RefCell::default(), messenger, log }
        }
    }

    /// Takes the lines that shaders have printed.
    pub fn prints(&self) -> Vec<String> {
        std::mem::take(&mut self.log.prints.lock().unwrap())
    }

    pub(super) fn assert_silence(&self) {
        let complaints = self.log.complaints.lock().unwrap().join("\n\n");
        assert!(complaints.is_empty(), "the validation layer says:\n{complaints}");
    }

    /// Takes a new object, to destroy it after the scene.
    pub(super) fn own<H: Copy + Send + 'static>(
        &self,
        made: VkResult<H>,
        destroy: unsafe fn(&ash::Device, H, Option<&vk::AllocationCallbacks>),
    ) -> H {
        self.assert_silence();
        let handle = made.unwrap();
        // SAFETY: The queue is idle between submissions, and later objects, which may use this one, go first.
        self.defer(move |gpu| unsafe { destroy(&gpu.device, handle, None) });
        handle
    }

    pub(super) fn defer(&self, destroy: impl FnOnce(&Gpu) + Send + 'static) {
        self.destructors.borrow_mut().push(Box::new(destroy));
    }

    pub(super) fn destroy_objects(&self) {
        self.destructors.take().into_iter().rev().for_each(|destroy| destroy(self));
    }

    /// Runs commands to their end, unless the layer objects. Later commands and the host see what they wrote.
    pub(super) fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) {
        let device = &self.device;
        let barrier = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE | vk::AccessFlags::HOST_READ);
        let before = vk::PipelineStageFlags::ALL_COMMANDS;
        let after = before | vk::PipelineStageFlags::HOST;
        // SAFETY: The buffer is new, and is submitted only if the layer accepts what is in it.
        unsafe {
            let pool =
                self.own(device.create_command_pool(&Default::default(), None), ash::Device::destroy_command_pool);
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = device.allocate_command_buffers(&info).unwrap()[0];
            device.begin_command_buffer(commands, &Default::default()).unwrap();
            record(commands);
            device.cmd_pipeline_barrier(commands, before, after, Default::default(), &[barrier], &[], &[]);
            device.end_command_buffer(commands).unwrap();
            self.assert_silence();
            let batch = vk::SubmitInfo::default().command_buffers(std::slice::from_ref(&commands));
            device.queue_submit(self.queue, &[batch], vk::Fence::null()).unwrap();
            device.queue_wait_idle(self.queue).unwrap();
        }
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        self.destroy_objects();
        // SAFETY: The queue is idle, and all that was made of these is gone.
        unsafe {
            self.device.destroy_device(None);
            ext::debug_utils::Instance::new(&LOADER, &self.instance)
                .destroy_debug_utils_messenger(self.messenger, None);
            self.instance.destroy_instance(None);
        }
    }
}

unsafe extern "system" fn listen(
    severity: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    log: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: The layer gives valid data, and the pointer to the log that the messenger was made with.
    unsafe {
        let log = &*log.cast::<Log>();
        let name = (*data).message_id_name_as_c_str().unwrap_or_default().to_string_lossy();
        let text = (*data).message_as_c_str().unwrap_or_default().to_string_lossy();
        // The loader warns of other drivers that it finds, which is no fault of a scene's.
        if severity != vk::DebugUtilsMessageSeverityFlagsEXT::INFO && name != "Loader Message" {
            log.complaints.lock().unwrap().push(format!("{name}: {text}"));
        } else if name.ends_with("DEBUG-PRINTF") {
            log.prints.lock().unwrap().extend(text.lines().last().map(String::from));
        }
    }
    vk::FALSE
}

fn setting<'a, T>(name: &'a CStr, ty: vk::LayerSettingTypeEXT, values: &'a [T]) -> vk::LayerSettingEXT<'a> {
    let named = vk::LayerSettingEXT::default().layer_name(LAYER).setting_name(name).ty(ty);
    vk::LayerSettingEXT { value_count: values.len() as u32, p_values: values.as_ptr().cast(), ..named }
}

fn create_instance(has_printf: bool, mut listener: vk::DebugUtilsMessengerCreateInfoEXT) -> ash::Instance {
    let printf = [vk::Bool32::from(has_printf)];
    let reports = [c"info", c"warn", c"perf", c"error"].map(CStr::as_ptr);
    let settings = [
        setting(c"printf_enable", vk::LayerSettingTypeEXT::BOOL32, &printf),
        setting(c"check_shaders_caching", vk::LayerSettingTypeEXT::BOOL32, &[vk::FALSE]),
        setting(c"report_flags", vk::LayerSettingTypeEXT::STRING, &reports),
    ];
    let mut settings = vk::LayerSettingsCreateInfoEXT::default().settings(&settings);
    let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
    let layers = [LAYER.as_ptr()];
    let extensions = [ext::debug_utils::NAME, ext::layer_settings::NAME].map(CStr::as_ptr);
    let info = vk::InstanceCreateInfo::default()
        .application_info(&application)
        .enabled_layer_names(&layers)
        .enabled_extension_names(&extensions)
        .push_next(&mut settings)
        .push_next(&mut listener);
    // SAFETY: All that `info` points to outlives the call.
    unsafe { LOADER.create_instance(&info, None) }.expect("a driver and the validation layer are installed")
}

/// Enables each feature that the device has, but for robust buffers, which would hide an access out of bounds.
fn create_device(instance: &ash::Instance, physical: vk::PhysicalDevice) -> ash::Device {
    let extensions = [
        ext::mesh_shader::NAME,
        khr::acceleration_structure::NAME,
        khr::deferred_host_operations::NAME,
        khr::ray_query::NAME,
        khr::ray_tracing_pipeline::NAME,
        khr::ray_tracing_position_fetch::NAME,
    ]
    .map(CStr::as_ptr);
    let mut v1_1 = vk::PhysicalDeviceVulkan11Features::default();
    let mut v1_2 = vk::PhysicalDeviceVulkan12Features::default();
    let mut v1_3 = vk::PhysicalDeviceVulkan13Features::default();
    let mut mesh = vk::PhysicalDeviceMeshShaderFeaturesEXT::default();
    let mut acceleration = vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default();
    let mut query = vk::PhysicalDeviceRayQueryFeaturesKHR::default();
    let mut tracing = vk::PhysicalDeviceRayTracingPipelineFeaturesKHR::default();
    let mut fetch = vk::PhysicalDeviceRayTracingPositionFetchFeaturesKHR::default();
    let mut features = vk::PhysicalDeviceFeatures2::default()
        .push_next(&mut v1_1)
        .push_next(&mut v1_2)
        .push_next(&mut v1_3)
        .push_next(&mut mesh)
        .push_next(&mut acceleration)
        .push_next(&mut query)
        .push_next(&mut tracing)
        .push_next(&mut fetch);
    let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
    // SAFETY: The physical device is this instance's, and all that the structures point to outlives the calls.
    unsafe {
        instance.get_physical_device_features2(physical, &mut features);
        features.features.robust_buffer_access = vk::FALSE;
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .push_next(&mut features);
        instance.create_device(physical, &info, None).expect("lavapipe has mesh shaders and ray tracing")
    }
}
