"""What a move brought about. Every event is public: none names a card that is still hidden."""

from dataclasses import dataclass
from enum import StrEnum

from otp_referee.cards.card import Card


class Happened(StrEnum):
    DEALT = "dealt"
    CUT = "cut"
    TURN = "turn"
    TOLD = "told"
    TALKED = "talked"
    STRUCK = "struck"
    RESTORED = "restored"
    CORRECTED = "corrected"
    CLAIMED = "claimed"
    RULED = "ruled"
    APPEALED = "appealed"
    VOTE_OPENED = "vote_opened"
    VOTED = "voted"
    COUNTED = "counted"
    STANDS = "stands"
    REWOUND = "rewound"
    PLAYED = "played"
    KEPT = "kept"
    INTERRUPTED = "interrupted"
    INTERRUPTED_BY_CATEGORY = "interrupted_by_category"
    FORFEITED = "forfeited"
    CHALLENGE_UPHELD = "challenge_upheld"
    CHALLENGE_REJECTED = "challenge_rejected"
    REMINDED = "reminded"
    SENT_BACK = "sent_back"
    STAYED = "stayed"
    PASSED = "passed"
    DISCARDED = "discarded"
    DREW = "drew"
    DREW_ENDING = "drew_ending"
    RESHUFFLED = "reshuffled"
    DRAW_SKIPPED = "draw_skipped"
    SHARED_ENDING = "shared_ending"
    ENDING_REFUSED = "ending_refused"
    WON = "won"
    JOINED = "joined"
    LEFT = "left"
    RENAMED = "renamed"
    RECOUNTED = "recounted"
    HANDED_OVER = "handed_over"


@dataclass(frozen=True)
class Event:
    """`text` is a sentence, an Ending, a ground, a reason or a name, as `kind` calls for."""

    kind: Happened
    player: str | None = None
    card: Card | None = None
    text: str = ""
    sentence: int | None = None
    count: int = 0
    upheld: bool | None = None
    # For CLAIMED, the kind of move; for RULED, whether the ruling was a close one.
    claim: str | None = None
    close: bool = False
    voters: tuple[str, ...] = ()
    tally: tuple[int, int] | None = None
