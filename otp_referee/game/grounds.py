"""The grounds of a challenge (R16)."""

from enum import StrEnum

# A silence, in seconds: the rule's bounds, and what a table gets unless it chooses.
SHORTEST_SILENCE, USUAL_SILENCE, LONGEST_SILENCE = 5.0, 7.0, 10.0


class Ground(StrEnum):
    """Each is judged by the module of its name in `referee/challenges`."""

    SILENCE = "silence"
    CONTRADICTION = "contradiction"
    STAGNATION = "stagnation"
    ABSURDITY = "absurdity"
    LISTING = "listing"
