//! Descriptor sets, and the resources in them.

use ash::vk::{self, DescriptorType as Type};

use super::images::{GENERAL, Image};
use super::{Binding, Gpu, Resource};

fn type_of(resource: &Resource) -> Type {
    match resource {
        Resource::Uniform(_) => Type::UNIFORM_BUFFER,
        Resource::Storage(_) => Type::STORAGE_BUFFER,
        Resource::Texture(_) => Type::SAMPLED_IMAGE,
        Resource::Sampler(_) => Type::SAMPLER,
        Resource::Combined(..) => Type::COMBINED_IMAGE_SAMPLER,
        Resource::StorageImage(_) => Type::STORAGE_IMAGE,
        Resource::InputAttachment(_) => Type::INPUT_ATTACHMENT,
        Resource::World(_) => Type::ACCELERATION_STRUCTURE_KHR,
    }
}

fn describe(binding: &Binding) -> vk::DescriptorSetLayoutBinding<'static> {
    let ty = type_of(&binding.resources[0]);
    let stages = if ty == Type::INPUT_ATTACHMENT { vk::ShaderStageFlags::FRAGMENT } else { vk::ShaderStageFlags::ALL };
    vk::DescriptorSetLayoutBinding::default()
        .binding(binding.slot)
        .descriptor_type(ty)
        .descriptor_count(binding.resources.len() as u32)
        .stage_flags(stages)
}

#[derive(Default)]
pub struct Sets {
    pub layouts: Vec<vk::DescriptorSetLayout>,
    pub handles: Vec<vk::DescriptorSet>,
    pub input_attachments: Vec<vk::ImageView>,
}

impl Gpu {
    pub(super) fn sets(&self, bindings: &[Binding], last_target: Option<Image>) -> Sets {
        let mut sets = Sets::default();
        let Some(last) = bindings.iter().map(|binding| binding.set).max() else { return sets };
        let size = |it: vk::DescriptorSetLayoutBinding| vk::DescriptorPoolSize {
            ty: it.descriptor_type,
            descriptor_count: it.descriptor_count,
        };
        let sizes = Vec::from_iter(bindings.iter().map(describe).map(size));
        let device = &self.device;
        // SAFETY: All that each structure points to outlives its call.
        unsafe {
            for set in 0..=last {
                let slots = Vec::from_iter(bindings.iter().filter(|binding| binding.set == set).map(describe));
                let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&slots);
                let made = device.create_descriptor_set_layout(&info, None);
                sets.layouts.push(self.own(made, ash::Device::destroy_descriptor_set_layout));
            }
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(last + 1).pool_sizes(&sizes);
            let pool = self.own(device.create_descriptor_pool(&info, None), ash::Device::destroy_descriptor_pool);
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&sets.layouts);
            sets.handles = device.allocate_descriptor_sets(&info).unwrap();
        }
        for binding in bindings {
            for (element, resource) in (0..).zip(&binding.resources) {
                let place = vk::WriteDescriptorSet::default()
                    .dst_set(sets.handles[binding.set as usize])
                    .dst_binding(binding.slot)
                    .dst_array_element(element);
                let view = self.write_descriptor(place, resource, last_target);
                if let Resource::InputAttachment(_) = resource {
                    sets.input_attachments.push(view);
                }
            }
        }
        sets
    }

    /// Makes a resource and binds it. The answer is its view, or null if it is no image.
    fn write_descriptor(
        &self,
        place: vk::WriteDescriptorSet,
        resource: &Resource,
        last_target: Option<Image>,
    ) -> vk::ImageView {
        let mut buffer = vk::DescriptorBufferInfo::default().range(vk::WHOLE_SIZE);
        let mut image = vk::DescriptorImageInfo::default().image_layout(GENERAL);
        let mut world = None;
        match resource {
            Resource::Uniform(data) | Resource::Storage(data) => buffer.buffer = self.upload(data).handle,
            Resource::Texture(texels) | Resource::InputAttachment(texels) => {
                image.image_view = self.texture(*texels, last_target).view;
            }
            Resource::Sampler(filter) => image.sampler = self.sampler(*filter),
            Resource::Combined(texels, filter) => {
                image.image_view = self.texture(*texels, last_target).view;
                image.sampler = self.sampler(*filter);
            }
            Resource::StorageImage(format) => image.image_view = self.storage_image(*format).view,
            Resource::World(instances) => world = Some(self.world(instances)),
        }
        let mut worlds =
            vk::WriteDescriptorSetAccelerationStructureKHR::default().acceleration_structures(world.as_slice());
        let mut write = place
            .descriptor_type(type_of(resource))
            .buffer_info(std::slice::from_ref(&buffer))
            .image_info(std::slice::from_ref(&image));
        if world.is_some() {
            write = write.push_next(&mut worlds);
        }
        // SAFETY: The set is not in use, and Vulkan reads only the part of `write` that suits the descriptor's type.
        unsafe { self.device.update_descriptor_sets(&[write], &[]) };
        image.image_view
    }
}
