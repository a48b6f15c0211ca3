"""What a score depends on, and the signature that names it."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from otp_referee import __version__
from otp_referee.nlp.catalogue import EMBEDDER, PIPELINES, READER
from otp_referee.nlp.head import WEIGHTS
from otp_referee.nlp.models import Models, shared_models
from otp_referee.referee.options import Genre, Options, Strictness, choice

BLEND = Path(__file__).with_name("blend.json")
_UNUSED_WEIGHTS = ("spotted", "asked", "ending", "talk", "newcomer")


@dataclass(frozen=True)
class Settings:
    options: Options
    device: str = "cpu"
    threads: int | None = None

    @classmethod
    def of(cls, genre: str, strictness: str, device: str = "cpu") -> "Settings":
        shared_models(device)  # An unknown device is refused now, even if no story needs a model.
        return cls(Options(choice(Strictness, strictness), genre=choice(Genre, genre)), device)

    @property
    def models(self) -> Models:
        return shared_models(self.device, self.threads)

    @property
    def signature(self) -> str:
        """One line to paste into a paper. Scores compare only under the same signature."""
        fields = {
            "otp-referee": __version__,
            "genre": self.options.genre,
            "strictness": self.options.strictness,
            "reader": READER.version,
            "embedder": EMBEDDER.version,
            "spacy": "+".join(sorted({model.version for model in PIPELINES.values()})),
            "weights": _weights_digest(),
            "device": self.device.partition(":")[0],
        }
        return "|".join(f"{name}:{value}" for name, value in fields.items())


@cache
def _weights_digest() -> str:
    digest = sha256()
    for file in [*sorted(WEIGHTS.iterdir(), key=lambda file: file.name), BLEND]:
        if file.suffix in (".json", ".npz") and file.stem not in _UNUSED_WEIGHTS:
            # A checkout on Windows may change line ends, which changes no score.
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]
