//! Memory and buffers. The host can map all of lavapipe's memory, and any buffer serves any use.

use ash::vk;

use super::{Data, Gpu, Output};

#[derive(Clone, Copy)]
pub struct Buffer {
    pub handle: vk::Buffer,
    pub address: u64,
    memory: vk::DeviceMemory,
    words: usize,
}

impl Gpu {
    pub(super) fn allocate(&self, size: u64) -> vk::DeviceMemory {
        let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let info = vk::MemoryAllocateInfo::default().allocation_size(size).push_next(&mut flags);
        // SAFETY: Every device has a memory type 0.
        self.own(unsafe { self.device.allocate_memory(&info, None) }, ash::Device::free_memory)
    }

    pub(super) fn buffer(&self, words: &[u32]) -> Buffer {
        use vk::BufferUsageFlags as Usage;
        let usage = Usage::TRANSFER_SRC
            | Usage::TRANSFER_DST
            | Usage::UNIFORM_BUFFER
            | Usage::STORAGE_BUFFER
            | Usage::VERTEX_BUFFER
            | Usage::INDIRECT_BUFFER
            | Usage::SHADER_DEVICE_ADDRESS
            | Usage::SHADER_BINDING_TABLE_KHR
            | Usage::ACCELERATION_STRUCTURE_STORAGE_KHR
            | Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        let info = vk::BufferCreateInfo::default().size(size_of_val(words) as u64).usage(usage);
        let device = &self.device;
        // SAFETY: The memory is new, and at least as large as `words`.
        unsafe {
            let handle = self.own(device.create_buffer(&info, None), ash::Device::destroy_buffer);
            let memory = self.allocate(device.get_buffer_memory_requirements(handle).size);
            device.bind_buffer_memory(handle, memory, 0).unwrap();
            let mapped = device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default()).unwrap().cast::<u32>();
            mapped.copy_from_nonoverlapping(words.as_ptr(), words.len());
            device.unmap_memory(memory);
            let address = device.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(handle));
            Buffer { handle, address, memory, words: words.len() }
        }
    }

    pub(super) fn zeros(&self, bytes: u64) -> Buffer {
        self.buffer(&vec![0; bytes.div_ceil(4) as usize])
    }

    pub(super) fn upload(&self, data: &Data) -> Buffer {
        let buffer = self.buffer(&self.encode(data));
        if let Data::Output(_) = data {
            self.outputs.borrow_mut().push(Output::Buffer(buffer));
        }
        buffer
    }

    pub(super) fn encode(&self, data: &Data) -> Vec<u32> {
        match data {
            Data::Input(numbers) => bits(numbers),
            Data::Output(count) => vec![0; *count],
            Data::Addresses(all) => all.iter().flat_map(|data| halves(self.upload(data).address)).collect(),
        }
    }

    pub(super) fn words_of(&self, buffer: &Buffer) -> Vec<u32> {
        // SAFETY: The memory holds that many words, and the queue is idle. Freeing it will unmap it.
        unsafe {
            let mapped = self.device.map_memory(buffer.memory, 0, vk::WHOLE_SIZE, Default::default()).unwrap();
            std::slice::from_raw_parts(mapped.cast(), buffer.words).to_vec()
        }
    }
}

pub fn bits(numbers: &[f32]) -> Vec<u32> {
    numbers.iter().map(|number| number.to_bits()).collect()
}

pub fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_ne_bytes()).collect()
}

pub fn halves(address: u64) -> [u32; 2] {
    [address as u32, (address >> 32) as u32]
}
