"""`referee demo`"""

from otp_referee.base.languages import LANGUAGES, user_language
from otp_referee.base.messages import area
from otp_referee.cli.options import Lang
from otp_referee.cli.watching import Outputs, Watch


def demo(lang: Lang = None) -> None:
    """Watch the referee follow a game in each language, then run one."""
    from otp_referee.cli.display import Display
    from otp_referee.cli.play.demo import play_demo
    from otp_referee.transcript import Sentence

    game_lang = lang or user_language()
    for code in [lang] if lang else sorted(LANGUAGES, reverse=True):
        script, display = area(code, "demo"), Display(code)
        display.title(script["title"])
        hands = [f"{player} = {', '.join(cards)}" for player, cards in script["hands"].items()]
        for hand in hands:
            display.note(hand)
        lines = (line.partition(":") for line in script["tale"].splitlines())
        sentences = [Sentence(text.strip(), speaker.strip()) for speaker, _, text in lines]
        Watch(code, hands=hands, outputs=Outputs(recap=True)).follow(sentences, code)
    Display(game_lang).title(area(game_lang, "demo")["game"])
    play_demo(game_lang)
