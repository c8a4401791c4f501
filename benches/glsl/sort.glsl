// What the three shaders of a radix sort of `uint` share. The algorithm is that of `spirula::algorithms::sort`.
//
// It has the shape that lavapipe gets. For `len` keys, of which there must be at least one:
//
//   most_blocks = min(ceil(len / (4 * 4096)), 2048); on a GPU, leave out the 4
//   block_len   = ceil(len / most_blocks), rounded up to a multiple of 4096
//   blocks      = ceil(len / block_len)
//
// `counts` has `256 * blocks` words, and `starts` has `256 * (blocks + 1)`. For each `shift` of 0, 8, 16 and 24, run
// these with a barrier after each, and then exchange `keys` and `sorted`. The keys end in the buffer that they began
// in.
//
//   Shader        Workgroups  Bindings from 0
//   sort_count    blocks      keys, counts
//   sort_scan     32          counts, starts
//   sort_scatter  blocks      starts, keys, sorted
//
// All three take the push constants below.

const uint GROUP = 128;
const uint RADIX = 256;
const uint BATCH = 4;

layout(local_size_x = GROUP) in;
layout(push_constant) uniform Arguments { uint len; uint shift; uint block_len; uint blocks; };

uint digit_of(uint key) {
    return (key >> shift) % RADIX;
}

uint block_start() {
    return gl_WorkGroupID.x * block_len;
}

uint block_end() {
    return min(block_start() + block_len, len);
}
