"""Questions put to a parsed sentence. The labels of both of spaCy's schemes are covered."""

from collections.abc import Collection

from otp_referee.nlp.parser import Word

SUBJECTS = ("nsubj", "nsubjpass", "nsubj:pass")
OBJECTS = ("obj", "dobj")
_PASSIVES = ("nsubjpass", "nsubj:pass", "auxpass", "aux:pass")
_ON_A_NOUN = ("amod", "acl", "relcl", "acl:relcl")
_UNDER_A_VERB = ("conj", "xcomp", "acomp", "attr", "advcl", "oprd")


def subject_of(word: Word) -> Word | None:
    """Whom a verb or an adjective is about."""
    subject = word.child(*SUBJECTS)
    if word.head and word.role in _ON_A_NOUN and (subject is None or subject.pos == "PRON"):
        is_relative = subject is None or word.child(*OBJECTS) is not None or not word.child("mark")
        return word.head if is_relative else subject
    if subject is None and word.head and word.role in _UNDER_A_VERB:
        return subject_of(word.head)
    return subject


def is_passive(word: Word) -> bool:
    if word.child(*_PASSIVES, "cop"):
        return True
    if word.role == "conj" and word.head and not word.child(*SUBJECTS, *OBJECTS):
        return is_passive(word.head)
    return word.role in ("amod", "acl", "acomp") and not word.child(*OBJECTS)


def is_name_of(name: Word, naming: Collection[str]) -> Word | None:
    """The noun that bears a name: "a miller called Hans", "King Olaf", "Ada, the cook"."""
    head = name.head
    if head and head.lemma in naming and name.role not in SUBJECTS:
        is_a_call = name.role in OBJECTS and head.child(*SUBJECTS) and not head.child("expl:comp")
        return None if is_a_call and not is_passive(head) else subject_of(head)
    if head and name.role in ("appos", "flat:name", "flat"):
        return head
    if head and name.role == "nmod" and not name.child("case"):
        return head
    return name.child("compound", "appos")
