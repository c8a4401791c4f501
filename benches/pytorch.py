#!/usr/bin/env python3
"""Times PyTorch's nearest equivalents of the benchmark's kernels on a CUDA device, at the sizes that a GPU gets.

A sample is what it is in `spirula-bench`: some launches and one wait, by the wall clock.
"""

import statistics
import time

import torch

LONGEST = 63 << 18


def row(name, run, launches=20, waits=1):
    def sample():
        start = time.perf_counter()
        for _ in range(waits):
            for _ in range(launches):
                run()
            torch.cuda.synchronize()
        return (time.perf_counter() - start) * 1e3 / (launches * waits)

    samples = [sample() for _ in range(14)][2:]
    print(f"| {name} | {statistics.median(samples):.3g} |")


def numbers(*shape, below=16, dtype=torch.float32):
    return torch.randint(below, shape, device="cuda").to(dtype)


print(f"PyTorch {torch.__version__} on {torch.cuda.get_device_name()}\n\n| Row | ms |\n|---|---|")
x, y = numbers(LONGEST), numbers(LONGEST)
row("saxpy", lambda: y.add_(x, alpha=0.5))
words = numbers(1 << 25, below=256, dtype=torch.int32)
row("reduction", lambda: words.sum(dtype=torch.int32))
row("scan", lambda: words[:LONGEST].view(-1, 256).cumsum(1, dtype=torch.int32))
row("histogram", lambda: torch.histc(words, bins=256, min=0, max=255))
grid = numbers(1, 1, 4096, 4096)
weights = torch.tensor([[[[0, 0.125, 0], [0.125, 0.5, 0.125], [0, 0.125, 0]]]], device="cuda")
torch.backends.cudnn.allow_tf32 = False
row("stencil", lambda: torch.nn.functional.conv2d(grid, weights))
a, b = numbers(2048, 2048), numbers(2048, 2048)
row("matrix product", lambda: a @ b)
copy = torch.empty_like(words)
row("copy of 128 MiB", lambda: copy.copy_(words))
ones, counts = numbers(256), numbers(256)
row("launch, queued", lambda: counts.add_(ones), launches=1000)
row("launch and wait", lambda: counts.add_(ones), launches=1, waits=100)
host = torch.arange(64 << 20, dtype=torch.int32)
row("upload 256 MB", host.cuda, launches=1)
row("download 256 MB", host.cuda().cpu, launches=1)
for n in (1024, 2048, 4096):
    for name, dtype in (("f32", torch.float32), ("f16", torch.float16)):
        a, b = numbers(n, n, below=3, dtype=dtype), numbers(n, n, below=3, dtype=dtype)
        row(f"algorithm: {name} product of {n}", lambda: a @ b)
for power in (21, 24, 27):
    words = numbers(1 << power, below=1 << 31, dtype=torch.int32)
    row(f"algorithm: reduce of 2^{power}", lambda: words.sum(dtype=torch.int32))
row("algorithm: scan", lambda: words[: 1 << 26].cumsum(0, dtype=torch.int32))
# PyTorch's sort also makes the indices, so it does the work of `sort_by_key`.
row("algorithm: sort", lambda: words[: 1 << 25].sort(stable=True), launches=1)
