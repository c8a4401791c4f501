//! Drivers that offer less than lavapipe, or refuse what they offer.

use std::cell::{Cell, RefCell};
use std::sync::OnceLock;

use super::*;

struct Real {
    create_device: vk::PFN_vkCreateDevice,
    features: vk::PFN_vkGetPhysicalDeviceFeatures2,
    extensions: vk::PFN_vkEnumerateDeviceExtensionProperties,
}

static REAL: OnceLock<Real> = OnceLock::new();

thread_local! {
    /// The extensions of each try to create a device.
    static TRIES: RefCell<Vec<Vec<String>>> = const { RefCell::new(Vec::new()) };
    static REFUSALS: Cell<usize> = const { Cell::new(0) };
    static HAS_DEVICE_SCOPE: Cell<bool> = const { Cell::new(true) };
    /// Whether the driver poses as MoltenVK, which has only a subset of Vulkan.
    static IS_SUBSET: Cell<bool> = const { Cell::new(false) };
    /// Whether each try to create a device enabled what that subset offers, and nothing else of it.
    static SUBSETS: RefCell<Vec<bool>> = const { RefCell::new(Vec::new()) };
}

type Subset = vk::PhysicalDevicePortabilitySubsetFeaturesKHR<'static>;

unsafe extern "system" fn extensions(
    adapter: vk::PhysicalDevice,
    layer: *const std::ffi::c_char,
    count: *mut u32,
    list: *mut vk::ExtensionProperties,
) -> vk::Result {
    // SAFETY: the arguments are those of a valid call, and so a list has room for the count that was given.
    unsafe {
        let result = (REAL.wait().extensions)(adapter, layer, count, list);
        if IS_SUBSET.get() && !list.is_null() {
            *list = vk::ExtensionProperties::default().extension_name(khr::portability_subset::NAME).unwrap();
        }
        result
    }
}

unsafe extern "system" fn create_device(
    adapter: vk::PhysicalDevice,
    info: *const vk::DeviceCreateInfo<'_>,
    allocator: *const vk::AllocationCallbacks<'_>,
    device: *mut vk::Device,
) -> vk::Result {
    // SAFETY: the arguments are those of a valid call.
    unsafe {
        let name = |at| CStr::from_ptr(*(*info).pp_enabled_extension_names.add(at)).to_string_lossy().into_owned();
        TRIES.with_borrow_mut(|tries| tries.push((0..(*info).enabled_extension_count as usize).map(name).collect()));
        let mut link = (*info).p_next.cast::<Subset>();
        while !link.is_null() && (*link).s_type != Subset::default().s_type {
            link = (*link).p_next.cast();
        }
        let is_as_offered = |it: &Subset| on(it.image_view_format_swizzle) && !on(it.sampler_mip_lod_bias);
        SUBSETS.with_borrow_mut(|subsets| subsets.push(link.as_ref().is_some_and(is_as_offered)));
        if TRIES.with_borrow(Vec::len) <= REFUSALS.get() {
            return vk::Result::ERROR_INITIALIZATION_FAILED;
        }
        (REAL.wait().create_device)(adapter, info, allocator, device)
    }
}

unsafe extern "system" fn features(adapter: vk::PhysicalDevice, chain: *mut vk::PhysicalDeviceFeatures2<'_>) {
    type Model = vk::PhysicalDeviceVulkanMemoryModelFeatures<'static>;
    // SAFETY: the arguments are those of a valid call, and each struct of a chain starts with its tag.
    unsafe {
        (REAL.wait().features)(adapter, chain);
        let next = (*chain).p_next.cast::<Model>();
        if !next.is_null() && (*next).s_type == Model::default().s_type && !HAS_DEVICE_SCOPE.get() {
            (*next).vulkan_memory_model_device_scope = vk::FALSE;
        }
        if !next.is_null() && (*next).s_type == Subset::default().s_type {
            (*next.cast::<Subset>()).image_view_format_swizzle = vk::TRUE;
        }
    }
}

fn open() -> Result<Target, Error> {
    let mut instance = Instance::new(NEWEST)?;
    let mut v1_0 = instance.raw.fp_v1_0().clone();
    let mut v1_1 = instance.raw.fp_v1_1().clone();
    REAL.get_or_init(|| Real {
        create_device: v1_0.create_device,
        features: v1_1.get_physical_device_features2,
        extensions: v1_0.enumerate_device_extension_properties,
    });
    v1_0.enumerate_device_extension_properties = extensions;
    v1_0.create_device = create_device;
    v1_1.get_physical_device_features2 = features;
    instance.raw = ash::Instance::from_parts_1_3(instance.raw.handle(), v1_0, v1_1, instance.raw.fp_v1_3().clone());
    Ok(crate::Vulkan::open_in(instance, 0, |_| {})?.info.target.clone())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn nothing_is_enabled_that_no_launch_or_draw_could_use() -> Result<(), Error> {
    let target = open()?;
    let rays: &[&str] = if cfg!(feature = "ray-tracing") { &["_ray_tracing"] } else { &["_ray_", "acceleration"] };
    let is_unused = |name: &String| name.contains("mesh") || rays.iter().any(|part| name.contains(part));
    assert_eq!(TRIES.take().concat().into_iter().find(is_unused), None);
    assert!(!target.has(Capability::Tessellation));
    Ok(())
}

#[test]
#[ignore = "needs lavapipe"]
fn a_device_that_refuses_is_asked_for_less() -> Result<(), Error> {
    REFUSALS.set(1);
    assert!(open()?.has(Capability::Int64));
    assert_eq!(Vec::from_iter(TRIES.take().iter().map(Vec::is_empty)), [false, true]);
    REFUSALS.set(2);
    assert!(!open()?.has(Capability::Int64));
    TRIES.take();
    REFUSALS.set(3);
    assert!(open().is_err());
    Ok(())
}

#[test]
#[ignore = "needs lavapipe"]
fn the_memory_model_is_used_only_with_its_device_scope() -> Result<(), Error> {
    assert!(open()?.has(Capability::VulkanMemoryModelDeviceScope));
    HAS_DEVICE_SCOPE.set(false);
    let target = open()?;
    assert!(!target.has(Capability::VulkanMemoryModel) && !target.has(Capability::CooperativeMatrixKHR));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_portability_subset_is_enabled_with_its_features_however_little_is_asked() {
    IS_SUBSET.set(true);
    // The real driver doesn't have it.
    REFUSALS.set(usize::MAX);
    assert!(open().is_err());
    assert!(TRIES.take().iter().all(|names| names.iter().any(|name| name == "VK_KHR_portability_subset")));
    assert_eq!(SUBSETS.take(), [true; 3]);
}
