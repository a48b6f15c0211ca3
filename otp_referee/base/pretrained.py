"""Models: fetched on first use, pinned, prepared once, and then used with no network."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from otp_referee.base.cache import cache_folder, cached
from otp_referee.base.downloads import DownloadError
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.text import excerpt


@dataclass(frozen=True)
class Model:
    """`build(downloads, folder)` fetches into its first folder, and leaves the model in the second.

    The downloads outlast an interrupted build, and go once the model is ready. Change `version`
    whenever what `build` leaves changes.
    """

    name: str
    version: str
    source: str
    licence: str
    megabytes: int
    build: Callable[[Path, Path], None]

    @property
    def ready(self) -> bool:
        return (cache_folder() / self._place).is_dir()

    @property
    def fetched(self) -> int | None:
        """The megabytes that have come, between the start of its download and its being ready."""
        if self.ready or not self._downloads.is_dir():
            return None
        size = 0
        for folder, _, names in os.walk(self._downloads):
            for name in names:
                with suppress(OSError):  # files move while they are counted
                    size += Path(folder, name).stat().st_size
        return self.megabytes if size >= 0.99e6 * self.megabytes else size // 1_000_000

    def folder(self) -> Path:
        """Where the model is, once it has been fetched if need be."""
        return cached(self._place, self._prepare)

    @contextmanager
    def loading(self) -> Iterator[Path]:
        """Its folder. A failure to load from it says how to mend the cache."""
        folder = self.folder()
        try:
            yield folder
        except Exception as error:  # each runtime has errors of its own
            raise RefereeError(
                tell("models.damaged", folder=folder, cause=_cause(error))
            ) from error

    @property
    def _place(self) -> str:
        return f"models/{self.name}-{self.version}"

    @property
    def _downloads(self) -> Path:
        return cache_folder() / f"{self._place}.downloads"

    def _prepare(self, folder: Path) -> None:
        downloads = self._downloads
        downloads.mkdir(exist_ok=True)
        try:
            with _progress(self):
                self.build(downloads, folder)
        except Exception as error:  # each converter has errors of its own
            key = "failed" if isinstance(error, DownloadError) else "unprepared"
            raise RefereeError(
                tell(f"models.{key}", source=self.source, cause=_cause(error), folder=downloads)
            ) from error
        shutil.rmtree(downloads)


def run_builder(module: str, *arguments: object) -> None:
    """Run a module in another process, which keeps its memory and its chatter from ours."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", module, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONIOENCODING": "utf-8", "HF_HUB_OFFLINE": "1"},
    )
    if done.returncode:
        last_lines = done.stderr.strip().splitlines() if done.returncode > 0 else []
        raise RefereeError(last_lines[-1] if last_lines else tell("models.killed"))


def _cause(error: Exception) -> str:
    return excerpt(str(error) or type(error).__name__, 200)


@contextmanager
def _progress(model: Model) -> Iterator[None]:
    """A bar that follows the download."""
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeElapsedColumn

    console = Console(stderr=True, highlight=False, soft_wrap=True)
    console.print(tell("models.fetching", source=model.source, size=model.megabytes), markup=False)
    if not console.is_terminal:
        yield
        return
    total, over = model.megabytes * 1_000_000, threading.Event()
    columns = "{task.description}", BarColumn(), DownloadColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(model.name, total=total)

        def follow() -> None:
            while not over.wait(0.2) and (done := model.fetched or 0) < model.megabytes:
                bar.update(task, completed=done * 1_000_000)
            bar.update(task, description=tell("models.preparing"))

        threading.Thread(target=follow, daemon=True).start()
        try:
            yield
        finally:
            over.set()
