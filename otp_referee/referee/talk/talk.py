"""Is a line the tale, or what players say around it? And if so, which move does it call?"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from otp_referee.base.text import fold
from otp_referee.cards.card import Card, Deck
from otp_referee.game.grounds import Ground
from otp_referee.nlp import head
from otp_referee.referee.talk import naming
from otp_referee.referee.talk.set_phrases import Call, named_ground

LATELY = 8  # lines
JUST_TOLD = 4  # sentences
# The head's outputs that are calibrated. A card is laid to play it or to interrupt.
MOVES = ("lay", "pass", "challenge", "ending")
_NOTICED = 4  # logits: a challenge is most likely about the fault that has just been made
GROUNDS = {ground: f"on {ground}" for ground in Ground}


@dataclass(frozen=True)
class Scene:
    """What is known of the game. `hands` has the cards that are known to be held."""

    teller: str | None = None
    hands: Mapping[str, Sequence[Card]] = field(default_factory=dict)
    laid: Collection[Card] = ()


@dataclass(frozen=True)
class Talk:
    """`call` is None for the tale. An Ending that is read out bare is a call, and no `aside`.

    `confidence` is that of the call. `card`, `ground` and `ending` are what it is about.
    """

    aside: bool = False
    call: Call | None = None
    confidence: float = 1.0
    card: Card | None = None
    ground: Ground | None = None
    ending: str | None = None


@dataclass(frozen=True)
class Utterance:
    """`told` is the tale's last sentences, and `faults` what the referee found in them.

    `lately` says which of the lines before were table talk.
    """

    text: str
    lang: str
    deck: Deck
    speaker: str | None = None
    scene: Scene = field(default_factory=Scene)
    told: Sequence[str] = ()
    lately: Sequence[bool] = ()
    faults: Collection[Ground] = ()

    @cached_property
    def own_hand(self) -> Sequence[Card] | None:
        hands = self.scene.hands
        return next((hands[p] for p in hands if self.speaker and _same(p, self.speaker)), None)

    @cached_property
    def held(self) -> Sequence[Card]:
        """The cards that the speaker may hold."""
        everyones = [card for hand in self.scene.hands.values() for card in hand]
        return everyones if self.own_hand is None else self.own_hand

    @cached_property
    def named(self) -> list[naming.Named]:
        known = [*(card for hand in self.scene.hands.values() for card in hand), *self.scene.laid]
        return naming.named_cards(self.text, self.lang, self.deck, known)

    def card(self) -> Card | None:
        named = [each for each in self.named if each.outright or each.card in self.held]
        players = [*self.scene.hands, *filter(None, (self.speaker, self.scene.teller))]
        named += [
            each
            for each in naming.home_made(self.text, self.lang, players, self.told)
            if not any(n.span[0] < each.span[1] and each.span[0] < n.span[1] for n in named)
        ]
        return naming.likeliest(self.text, self.lang, named, self.held, self.told)

    def clues(self, logits: Mapping[str, float]) -> dict[str, float]:
        """All that the calibrations weigh."""
        speaker, teller = self.speaker, self.scene.teller
        cards = [each.card for each in self.named if each.outright]
        is_held = any(card in self.held for card in cards)
        is_fresh = any(
            naming.is_said(card, self.told, self.lang) and card not in self.scene.laid
            for card in cards
        )
        return {name: logits[name] for name in ("aside", *MOVES)} | {
            "the teller speaks": bool(speaker and teller and _same(speaker, teller)),
            "another speaks": bool(speaker and teller and not _same(speaker, teller)),
            "talk lately": any(self.lately),
            "talk just before": any(self.lately[-1:]),
            "names a card": bool(cards),
            "names a card just said": is_fresh,
            "names a card of theirs": is_held,
            "names no card of theirs": bool(self.scene.hands) and not is_held,
            "names a card of the line": not is_held and any(c in self.scene.laid for c in cards),
            "holds cards": bool(self.own_hand),
            "holds none": self.own_hand is not None and not self.own_hand,
        }


def make_sense_of(said: Utterance, logits: Mapping[str, float], phrase: Call | None) -> Talk:
    """`phrase` is the call that the line's set wording makes, if it has one."""
    clues = said.clues(logits)
    aside = head.weigh("aside", clues)
    # A call is no likelier than table talk. Only an Ending may be read out as the tale, and with
    # no game in sight, a tale's last words are only that.
    chances = {move: min(aside, head.weigh(move, clues)) for move in MOVES}
    if said.scene.laid or said.scene.hands:
        chances["ending"] = head.weigh("ending", clues)
    move = max(chances, key=chances.__getitem__)
    # A teller's "your turn" may be a pass.
    if phrase and not (phrase is Call.CHAT and move == "pass" and chances[move] > 0.5):
        call, confidence, aside = phrase, 1.0, 1.0
    elif chances[move] <= 0.5:
        return Talk(True, Call.CHAT, aside) if aside > 0.5 else Talk()
    elif move == "lay":
        call, confidence = Call.INTERRUPT if logits["interrupt"] > 0 else Call.PLAY, chances[move]
    else:
        call, confidence = Call(move), chances[move]
    match call:
        case Call.PLAY | Call.INTERRUPT | Call.QUESTION:
            return Talk(True, call, confidence, card=said.card())
        case Call.CHALLENGE:
            ground = max(Ground, key=lambda g: logits[GROUNDS[g]] + _NOTICED * (g in said.faults))
            return Talk(True, call, confidence, ground=named_ground(said.text, said.lang) or ground)
        case Call.ENDING:
            ending = naming.ending_read(said.text, said.lang, announced=aside > 0.5)
            return Talk(aside > 0.5 and ending != said.text, call, confidence, ending=ending)
    return Talk(True, call, confidence)


def _same(one: str, other: str) -> bool:
    return fold(one) == fold(other)
