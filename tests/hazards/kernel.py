"""A generated kernel, and what is known of it by construction."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum


class Risk(Enum):
    LOCK_FREE = "lock-free"
    # It waits or meets, but never for a lane that its own wave keeps from running.
    SAFE = "cannot hang"
    # Or come out wrong. Whether it does is up to the compiler, the wave's width and the data.
    MAY_HANG = "may hang"


def safe_if(condition: bool) -> Risk:
    return Risk.SAFE if condition else Risk.MAY_HANG


@dataclass(frozen=True)
class Kernel:
    """Its files hold all of its code and no other kernel's, so a finding in them is its own."""

    seed: int
    scenario: str
    risk: Risk
    traits: tuple[str, ...]
    files: Mapping[str, str]

    @property
    def name(self) -> str:
        return name_of(self.seed)

    @property
    def description(self) -> str:
        return f"{self.risk.value}; {self.scenario}: {', '.join(self.traits)}"


def name_of(seed: int) -> str:
    return f"seed_{seed}"
