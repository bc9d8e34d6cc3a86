"""Generates CUDA trees to measure on. Every file differs, so none can reuse another's result."""

from pathlib import Path

SOURCE_SUFFIXES = {".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".hxx", ".inl"}
LINES_PER_FILE = 2500

PLAIN_HEADERS = ["cuda/atomic", "cuda_runtime.h"]
HEAVY_HEADERS = [
    *PLAIN_HEADERS,
    "algorithm",
    "cooperative_groups.h",
    "iostream",
    "random",
    "thrust/device_vector.h",
    "thrust/fill.h",
    "unordered_map",
]

BLOCK = """
// Counts the keys of table @ that pass its filter.
struct table_@ {
  cuda::atomic<unsigned, cuda::thread_scope_device> size;
  unsigned slots[64];
};

__global__ void insert_@(table_@* table, const unsigned* keys, unsigned count) {
  unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  unsigned hash = keys[index] * 2654435761u + @u;
  hash ^= hash >> 15;
  if (atomicCAS(&table->slots[hash % 64], 0u, keys[index]) == 0u)
    table->size.fetch_add(1, cuda::memory_order_relaxed);
}

cudaError_t run_@(table_@* table, const unsigned* keys, unsigned count) {
  unsigned* copy = nullptr;
  cudaError_t status = cudaMalloc(&copy, count * sizeof *keys);
  if (status != cudaSuccess) return status;
  cudaMemcpy(copy, keys, count * sizeof *keys, cudaMemcpyHostToDevice);
  insert_@<<<(count + 255) / 256, 256>>>(table, copy, count);
  return cudaFree(copy);
}
"""
# What a shared header cannot hold: library templates, instantiated for the unit's own type.
LIBRARY_CALLS = """
struct record_@ {
  unsigned key, value;
};

void reset_@(thrust::device_vector<record_@>& records) {
  records.resize(1024);
  thrust::fill(records.begin(), records.end(), record_@{@u, 0u});
}
"""
BLOCK_LINES = BLOCK.count("\n")


def write_units(
    folder: Path, headers: list[str], block: str, blocks: int, blocks_per_unit: int
) -> Path:
    folder.mkdir()
    includes = "".join(f"#include <{header}>\n" for header in headers)
    for first in range(0, blocks, blocks_per_unit):
        numbers = range(first, min(first + blocks_per_unit, blocks))
        body = "".join(block.replace("@", str(number)) for number in numbers)
        (folder / f"unit_{first}.cu").write_text(includes + body)
    return folder


def tree_of_lines(folder: Path, lines: int) -> Path:
    """Long units with light headers: the time goes into the user's own text."""
    blocks = max(1, lines // BLOCK_LINES)
    return write_units(folder, PLAIN_HEADERS, BLOCK, blocks, LINES_PER_FILE // BLOCK_LINES)


def parse_heavy_tree(folder: Path, units: int) -> Path:
    """Short units whose time goes into parsing libraries and instantiating their templates."""
    return write_units(folder, HEAVY_HEADERS, BLOCK + LIBRARY_CALLS, units * 3, 3)


def sources(tree: Path) -> list[Path]:
    return sorted(p for p in tree.rglob("*") if p.suffix in SOURCE_SUFFIXES and p.is_file())


def source_megabytes(tree: Path) -> float:
    return sum(path.stat().st_size for path in sources(tree)) / 1e6
