"""Writes one kernel for each tile size: generate_tiled.py OUTPUT SIZE..."""

import sys
from pathlib import Path

# The warp-wide sum needs Ampere.
KERNEL = """
__global__ __launch_bounds__({size}) void sum_{size}(const unsigned* values, unsigned* total) {{
  const unsigned sum = __reduce_add_sync(~0U, values[blockIdx.x * {size} + threadIdx.x]);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}}
"""

Path(sys.argv[1]).write_text("".join(KERNEL.format(size=size) for size in sys.argv[2:]))
