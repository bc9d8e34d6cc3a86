"""Launch shapes, and which of their threads share a wave."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

WARP = 32
WIDEST_WAVE = 64


class Thread(NamedTuple):
    """`tid` counts within the block and `id` within the grid, as in the generated code."""

    block: int
    x: int
    y: int
    tid: int
    id: int

    @property
    def lane(self) -> int:
        return self.tid % WARP

    @property
    def wave(self) -> tuple[int, int]:
        return self.block, self.tid // WIDEST_WAVE


@dataclass(frozen=True)
class Launch:
    blocks: int
    width: int
    height: int = 1

    @property
    def block_size(self) -> int:
        return self.width * self.height

    @property
    def size(self) -> int:
        return self.blocks * self.block_size

    @property
    def has_whole_warps(self) -> bool:
        return self.block_size % WARP == 0

    @property
    def threads(self) -> list[Thread]:
        return [
            Thread(block, tid % self.width, tid // self.width, tid, block * self.block_size + tid)
            for block in range(self.blocks)
            for tid in range(self.block_size)
        ]

    @property
    def block_text(self) -> str:
        return f"dim3({self.width}, {self.height})" if self.height > 1 else str(self.width)

    @property
    def indices(self) -> dict[str, str]:
        """The definitions of the names that a body may use. Each uses only those before it."""
        flat = self.height == 1
        return {
            "tid": "threadIdx.x" if flat else "threadIdx.y * blockDim.x + threadIdx.x",
            "id": "blockIdx.x * blockDim.x + threadIdx.x"
            if flat
            else "blockIdx.x * blockDim.x * blockDim.y + tid",
            "lane": "threadIdx.x % 32" if flat else "tid & 31",
        }


def one_to_a_wave(threads: Iterable[Thread]) -> bool:
    return all(count == 1 for count in Counter(thread.wave for thread in threads).values())


# Every grid is small enough to be resident at once, so that a block may wait for another.
LAUNCHES = {
    Launch(1, 1): 2,
    Launch(6, 1): 3,
    Launch(1, 32): 2,
    Launch(4, 32): 4,
    Launch(1, 64): 3,
    Launch(3, 64): 5,
    Launch(1, 128): 2,
    Launch(2, 128): 4,
    Launch(1, 256): 1,
    Launch(2, 256): 2,
    Launch(2, 8, 4): 1,
    Launch(2, 16, 4): 2,
    Launch(3, 32, 2): 2,
    Launch(2, 16, 8): 2,
    Launch(2, 64, 2): 1,
}
