"""The memory in plain words, for a table that asks "what do we know so far?"."""

from otp_referee.base.messages import say
from otp_referee.story.entity import STATES, Fact
from otp_referee.story.memory import Memory


def recap(memory: Memory) -> list[str]:
    """One line for each character, thing and place. Sentences are numbered from 1."""
    return [
        say(
            memory.lang,
            "story.known" if facts else "story.met",
            entity=entity.label[:1].upper() + entity.label[1:],
            facts=", ".join(
                f"{describe(fact, memory.lang)} ({fact.sentence + 1})" for fact in facts
            ),
            number=entity.first_sentence + 1,
        )
        for entity, facts in memory.facts()
    ]


def describe(fact: Fact, lang: str) -> str:
    if fact.facet in STATES:
        return say(
            lang, f"story.state.{fact.value}{'_detail' * bool(fact.detail)}", detail=fact.detail
        )
    return say(lang, f"story.facet.{fact.facet}", value=fact.value)
