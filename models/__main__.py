"""Rebuild the trained heads from `corpora/`: python -m models [talk]"""

import argparse

import torch

from models.calibration import FILE
from models.contradiction import train_contradiction
from models.faults_head import train_faults
from models.material import Material
from models.newcomer_head import train_newcomer
from models.passes import Passes
from models.question_heads import train_cards, train_ending
from models.talk_head import train_talk
from models.thread_heads import train_memorable, train_thread
from otp_referee.nlp.catalogue import READER
from otp_referee.nlp.models import Models

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", choices=["talk"], help="rebuild that head alone")
    only = parser.parse_args().only
    # One thread for each pass, and passes side by side, use the cores best.
    material = Material(Passes(Models(threads=1).reader, READER.version))
    torch.set_num_threads(1)  # so that the weights do not depend on the number of cores
    material.read_talk()
    if not only:
        material.read()
        FILE.unlink(missing_ok=True)
        train_faults(material)
        train_ending(material, train_contradiction(material, train_memorable(material)))
        train_thread(material)
        train_cards(material)
        train_newcomer(material)
    train_talk(material)
