"""`referee models`"""

from typing import Annotated

import typer

from otp_referee.base.cache import VARIABLE, cache_folder
from otp_referee.base.languages import tell
from otp_referee.cli.options import AsJson, Lang, print_json, warn


def models(
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Fetch them now, to work offline.")
    ] = False,
    speech: Annotated[bool, typer.Option(help="Include the speech model, if installed.")] = True,
    lang: Lang = None,
    as_json: AsJson = False,
) -> None:
    """Show the models, or fetch them ahead of time."""
    from otp_referee.nlp.catalogue import EMBEDDER, PIPELINES, READER, is_installed
    from otp_referee.speech import model as recogniser

    wanted = [READER, EMBEDDER, *(m for code, m in PIPELINES.items() if lang in (None, code))]
    wanted += [recogniser.PARAKEET] if speech and recogniser.is_installed() else []
    for model in wanted:
        if fetch and not is_installed(model):
            model.folder()
        ready = model.ready or is_installed(model)
        if as_json:
            fields = ("name", "source", "version", "licence", "megabytes")
            print_json({field: getattr(model, field) for field in fields} | {"ready": ready})
        else:
            state = tell("models.ready" if ready else "models.absent")
            print(f"{state:<14}{model.megabytes:>4} MB  {model.licence:<11} {model.source}")
    warn(tell("models.cache", folder=cache_folder(), variable=VARIABLE))
