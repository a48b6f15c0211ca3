"""Follows a game from its words: who tells, which cards go down, and what the referee rules."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from otp_referee.base.messages import say
from otp_referee.cards.card import Card, Deck
from otp_referee.game import moves
from otp_referee.game.state import Laid, Sentence, State
from otp_referee.lexicon.concepts import lexicon
from otp_referee.referee.options import Options
from otp_referee.referee.referee import Referee
from otp_referee.referee.rulings.ruling import Ruling
from otp_referee.referee.talk.set_phrases import Call
from otp_referee.referee.talk.talk import JUST_TOLD, Talk
from otp_referee.referee.verdict import Verdict
from otp_referee.table.box import Box
from otp_referee.table.entries import Heard
from otp_referee.table.following.board import Board
from otp_referee.table.following.followed import Answer, CalledMove, Followed, ruling_of
from otp_referee.table.judge import Judge
from otp_referee.table.settings import Settings

_AFTERWORD = 2  # sentences that a winner may add to an Ending


@dataclass
class Claimed:
    """A move, the board `before` it, and whether it `stood`: None until the table shows it."""

    index: int
    called: CalledMove
    before: Board
    card: Card | None = None
    ending: str | None = None
    stood: bool | None = None

    @property
    def is_overruled(self) -> bool:
        return self.stood is not None and self.called.ruling == ("no" if self.stood else "yes")


class Follower:
    """It rules on each call as a table that it runs would, then goes on as the players do."""

    def __init__(
        self,
        lang: str,
        *,
        deck: Deck | None = None,
        hands: Mapping[str, Sequence[str]] | None = None,
        teller: str | None = None,
        options: Options | None = None,
    ) -> None:
        settings = asdict(options or Options())
        self.referee = Referee(lang, deck=deck, hands=hands, **settings)
        self.lang, cards = self.referee.lang, self.referee.deck
        dealt = {
            player: [lexicon(self.lang).card_in_hand(name, cards) for name in names]
            for player, names in self.referee.hands.items()
        }
        board = Board(self.lang, None, dealt)
        self.board = replace(board, teller=board.player(teller))
        self.tale: list[Sentence] = []
        self.verdicts: list[Verdict] = []
        self.claims: list[Claimed] = []
        self._has_own_deck = deck is not None
        self._judge = Judge(self.lang, Settings(**settings), Box(self.lang), cards, self.referee)
        # Whether someone has said that their Ending comes next.
        self._ending_is_due = False

    @property
    def winning(self) -> Claimed | None:
        """The Ending after which the tale did not go on."""
        last = self.claims[-1] if self.claims else None
        return last if last and last.ending and last.stood is not False else None

    def hear(
        self,
        text: str,
        speaker: str | None = None,
        *,
        start: float | None = None,
        end: float | None = None,
    ) -> Followed:
        """Take the next line, whatever it is."""
        player = self.board.player(speaker)
        talk = self.referee.overhear(text, player, self.board.scene)
        if self._ending_is_due and not talk.aside:
            talk = Talk(False, Call.ENDING, ending=text)
        if talk.call is not Call.CHAT:
            self._ending_is_due = talk.call is Call.ENDING and not talk.ending
        disagreement = None if talk.aside else self._goes_on(player)
        claimed = self._claim(talk, player, start)
        answer = self._answer(talk, player) if talk.call is Call.QUESTION else None
        self.referee.teller = self.board.teller
        self.referee.hands = {p: [c.name for c in hand] for p, hand in self.board.hands.items()}
        verdict = self.referee.hear(text, speaker, start=start, end=end, aside=talk.aside)
        self.tale.append(Sentence(self.board.teller_name, text, start, end, talk.aside, talk.aside))
        self.verdicts.append(verdict)
        self.claims += filter(None, [claimed])
        called = (claimed.called,) if claimed else ()
        return Followed(verdict, self.board.teller, called, answer, disagreement)

    def toggle(self, index: int) -> bool:
        """Move a line into the tale, or out of it. Gives whether it is now in."""
        told = self.referee.tale[index]
        if told.in_tale:
            self.referee.strike(index)
        else:
            self.referee.correct(index, told.text)
        self.tale[index] = replace(self.tale[index], struck=not told.in_tale, aside=False)
        return told.in_tale

    def state(self) -> State:
        """The game so far, for its storybook."""
        tellers = dict.fromkeys(each.teller for each in self.tale if not each.struck)
        state = self.board.state(self.tale, list(tellers) or [self.board.teller_name])
        if won := self.winning:
            return replace(state, winner=won.called.player or state.teller, closing=won.ending)
        return state

    def _goes_on(self, player: str | None) -> str | None:
        """Whoever tells next shows how the table settled the last move. Gives any disagreement."""
        last = self.claims[-1] if self.claims and self.claims[-1].stood is None else None
        if last:
            self._settle(last, player)
        if player and player != self.board.teller:
            self.board = self.board.turned_to(player, len(self.tale))
        if not (last and last.is_overruled):
            return None
        key = f"following.overruled.{last.called.move}.{'stood' if last.stood else 'fell'}"
        return say(self.lang, key, card=last.called.card)

    def _settle(self, last: Claimed, player: str | None) -> None:
        called, former = last.called, last.before.teller
        match called.move:
            case "interrupt" if player and player == former:
                last.stood, self.board = False, last.before
                if last.card:  # R14
                    self.board = self.board.without(called.player, last.card)
            case "interrupt" if player:
                last.stood = True
            case "challenge" if player and former:
                last.stood = player != former
                self.board = self.board if last.stood else last.before
            case "ending":
                since = sum(not each.struck for each in self.tale[last.index + 1 :])
                if player not in (None, called.player) or since >= _AFTERWORD:
                    last.stood = False
            case "play":
                last.stood = True

    def _claim(self, talk: Talk, player: str | None, now: float | None) -> Claimed | None:
        before, teller = self.board, self.board.teller
        match talk.call:
            case Call.PLAY | Call.INTERRUPT:
                return self._lay(talk, player)
            case Call.PASS if not self._is_echo("pass"):
                player, rule = player or teller, moves.Rule(True, self._say("pass"))
                others = [name for name in before.hands if name != player]
                is_duel = len(before.hands) == 2 and len(others) == 1
                self.board = before.turned_to(others[0] if is_duel else None, len(self.tale))
                return self._claimed(player, "pass", rule, before)
            case Call.CHALLENGE if talk.ground and not self._is_echo("challenge"):
                ended = self.tale[-1].end if self.tale and not self.tale[-1].aside else None
                pause = None if now is None or ended is None else now - ended
                rule = self._rule(moves.Challenge(self._rival(player), talk.ground, pause))
                if ruling_of(rule) is Ruling.YES:
                    self.board = before.turned_to(None, len(self.tale))
                return self._claimed(player, "challenge", rule, before)
            case Call.ENDING if talk.ending and not self._is_echo("ending"):
                rule = self._rule(moves.End(before.teller_name, talk.ending))
                claimed = self._claimed(player or teller, "ending", rule, before)
                return replace(claimed, ending=talk.ending)
        return None

    def _lay(self, talk: Talk, player: str | None) -> Claimed | None:
        before, card = self.board, talk.card or self._only_card_of(player)
        player = player or (before.holder(card) if card else None)
        is_known = player and before.teller
        interrupts = player != before.teller if is_known else talk.call is Call.INTERRUPT
        if self._is_echo("play", "interrupt", card=card):
            return None
        if not card:
            # "Stop!" is often followed by the card's name, and a player whose hand is known
            # would have had its word just said.
            if not interrupts or talk.confidence < 1 or player in before.hands:
                return None
            self.board = before.turned_to(player, len(self.tale))
            rule = moves.Rule(True, self._say("which_card"), close=True)
            return self._claimed(player, "interrupt", rule, before)
        if self._is_echo("interrupt") and not self.claims[-1].card:  # now it has a name
            self.board = before = self.claims.pop().before
            interrupts = True
        if interrupts:
            rule = self._interruption(self._rival(player), card)
            laid = Laid(card, player or self._say("listener"), True, rule.sentence, rule.span)
            self.board = before.with_card(laid).turned_to(player, len(self.tale))
        else:
            rule, player = self._rule(moves.Play(before.teller_name, card)), player or before.teller
            laid = Laid(card, player or before.teller_name, False, rule.sentence, rule.span)
            self.board = before.with_card(laid if rule.upheld else replace(laid, sentence=None))
        return self._claimed(player, "interrupt" if interrupts else "play", rule, before, card)

    def _only_card_of(self, player: str | None) -> Card | None:
        """For "that's mine!": the one card of theirs that has just been said."""
        told = [n for n in range(self.board.open_from, len(self.tale)) if not self.tale[n].struck]
        said = {each.card for n in told[-JUST_TOLD:] for each in self.verdicts[n].mentions}
        hands = self.board.hands
        held = hands.get(player, ()) if player else [c for hand in hands.values() for c in hand]
        cards = [card for card in held if card.name in said]
        return cards[0] if len(cards) == 1 else None

    def _is_echo(self, *kinds: str, card: Card | None = None) -> bool:
        """One call may take several sentences, and others repeat it."""
        last = self.claims[-1] if self.claims else None
        if not last or last.called.move not in kinds or card not in (None, last.card):
            return False
        is_laid = (
            card is not None and last.called.ruling is not Ruling.NO and last.stood is not False
        )
        return is_laid or all(each.struck for each in self.tale[last.index + 1 :])

    def _interruption(self, player: str, card: Card) -> moves.Rule:
        played = self.board.just_played
        if self._has_own_deck or not (played and played.card.category == card.category):
            return self._rule(moves.Interrupt(player, card))
        # Our Interrupt marks are not those of their box.
        rule = self._rule(moves.Interrupt(player, card, by="element"))
        doubt = moves.Rule(True, self._say("if_interrupt_card", card=card.name), close=True)
        return rule if rule.upheld else doubt

    def _answer(self, talk: Talk, player: str | None) -> Answer | None:
        board, last = self.board, self.claims[-1] if self.claims else None
        if last and last.called.card and self._is_echo("play", "interrupt", card=talk.card):
            called = last.called
            return Answer(last.called.card, called.sentence, called.ruling, called.reason)
        if not (card := talk.card or self._only_card_of(player)):
            return None
        if (player or board.holder(card)) == board.teller and board.teller:
            rule = self._rule(moves.Play(board.teller, card))
        else:
            rule = self._rule(moves.Interrupt(self._rival(player), card, by="element"))
        return Answer(card.name, rule.sentence, ruling_of(rule), rule.reason)

    def _rule(
        self, claim: moves.Play | moves.Interrupt | moves.Challenge | moves.End
    ) -> moves.Rule:
        state = self.board.state(self.tale, [self.board.teller_name, claim.player])
        heard = {
            index: Heard(index, self.verdicts[index].mentions, self.verdicts[index].challenges)
            for index in state.open_sentences
        }
        return self._judge.foresee(state, claim, heard)

    def _rival(self, player: str | None) -> str:
        return player if player and player != self.board.teller else self._say("listener")

    def _claimed(
        self,
        player: str | None,
        move: str,
        rule: moves.Rule,
        before: Board,
        card: Card | None = None,
    ) -> Claimed:
        name = card.name if card else None
        called = CalledMove(player, move, name, rule.sentence, ruling_of(rule), rule.reason)
        return Claimed(len(self.tale), called, before, card)

    def _say(self, key: str, /, **fields: object) -> str:
        return say(self.lang, f"following.{key}", **fields)
