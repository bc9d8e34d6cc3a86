"""Makes the kernel that a seed stands for."""

from random import Random

from tests.hazards.kernel import Kernel, Risk
from tests.hazards.parts.draft import Draft
from tests.hazards.parts.text import lines
from tests.hazards.scenarios import barriers, lock_free, locks, waits, warps
from tests.hazards.source import files_of

# Seeds take these in turn, so any run of this many has every scenario. Repeats are weights.
SCENARIOS = (
    *[locks.locked_update] * 4,
    *[locks.jump_under_lock, locks.lock_for_a_group, locks.unvoted_retry] * 2,
    locks.voted_retry,
    locks.shared_lock,
    locks.nested_locks,
    locks.hand_over_hand,
    locks.readers_and_writers,
    *[waits.handoff, waits.loser_waits, waits.chain] * 2,
    waits.counted_pipeline,
    waits.barrier_pipeline,
    waits.look_back,
    barriers.library_barrier,
    barriers.leaving_a_barrier,
    barriers.own_barrier,
    *[warps.calls_in_two_branches] * 2,
    warps.branches_with_own_masks,
    warps.persistent_warps,
    warps.persistent_blocks,
    *map(lock_free.alone, lock_free.PIECES),
    *map(lock_free.alone, [lock_free.cas_update] * 3 + [lock_free.hash_insert]),
)


def generate(seed: int) -> Kernel:
    draft, scenario = Draft(seed, Random(seed)), SCENARIOS[seed % len(SCENARIOS)]
    body, risk = scenario(draft)
    if risk is not Risk.LOCK_FREE and draft.chance(0.15):
        body = lines(lock_free.prelude(draft), body)
    return Kernel(seed, scenario.__name__, risk, tuple(draft.traits), files_of(draft, body))
