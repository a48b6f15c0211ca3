"""Run by `downloads.fetch_files`, in a process of its own: REPO REVISION FOLDER FILE..."""

import shutil
import sys
from pathlib import Path

from huggingface_hub import hf_hub_download

if __name__ == "__main__":
    repo, revision, folder, *names = sys.argv[1:]
    try:
        for name in names:
            hf_hub_download(repo, name, revision=revision, local_dir=folder)
    except Exception as error:  # the parent shows the last line, so make it the cause
        sys.exit(" ".join(str(error.__cause__ or error).split()))
    shutil.rmtree(Path(folder, ".cache"), ignore_errors=True)
