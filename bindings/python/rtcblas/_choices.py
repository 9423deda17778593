"""Keywords, and the C library's numbers for them."""

from collections.abc import Hashable
from typing import Literal, Union

Trans = Union[Literal["N", "T", "C"], bool]
Side = Literal["left", "right"]
Pivot = Literal["variable", "top", "bottom"]
Direct = Literal["forward", "backward"]


class Choices(dict[Hashable, int]):
    def __init__(self, name: str, choices: dict[Hashable, int]) -> None:
        super().__init__(choices)
        self.name = name

    def __missing__(self, choice: Hashable) -> int:
        raise ValueError(f"{self.name} is {choice!r}, and not one of {', '.join(map(repr, self))}")


LOWER = Choices("lower", {False: 121, True: 122})
TRANS = Choices("trans", {"N": 111, "T": 112, "C": 113, False: 111, True: 112})
UNIT = Choices("unit", {False: 131, True: 132})
SIDE = Choices("side", {"left": 141, "right": 142})
PIVOT = Choices("pivot", {"variable": 281, "top": 282, "bottom": 283})
DIRECT = Choices("direct", {"forward": 171, "backward": 172})
