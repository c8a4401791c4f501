// What the three shaders of a radix sort of `uint` share. The algorithm is that of `spirula::algorithms::sort`.
//
// For `len` keys, of which there must be at least one:
//
//   tiles           = ceil(len / 3072)
//   tiles_per_block = ceil(tiles / min(ceil(tiles / least), 2048)), where `least` is 4 on a CPU and 1 on a GPU
//   blocks          = ceil(tiles / tiles_per_block)
//
// `counts` has `256 * blocks` words, and `starts` has `256 * (blocks + 1)`. For each `shift` of 0, 8, 16 and 24, run
// these with a barrier after each, and then exchange `keys` and `sorted`. The keys end in the buffer that they began in.
//
//   Shader        Workgroups  Bindings from 0
//   sort_count    blocks      keys, counts
//   sort_scan     32          counts, starts
//   sort_scatter  blocks      starts, keys, sorted
//
// All three take the push constants below.

const uint GROUP = 128;
const uint RADIX = 256;
const uint ROWS = 24;
const uint TILE = GROUP * ROWS;

layout(local_size_x = GROUP) in;
layout(push_constant) uniform Arguments { uint len; uint shift; uint tiles_per_block; uint blocks; };

uint digit_of(uint key) {
    return (key >> shift) % RADIX;
}

uint first_tile() {
    return gl_WorkGroupID.x * tiles_per_block;
}

uint end_tile() {
    return min(first_tile() + tiles_per_block, (len + TILE - 1) / TILE);
}
