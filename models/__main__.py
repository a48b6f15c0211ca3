"""Rebuild the trained parts from `corpora/`: python -m models [PART...]"""

import sys

from models.cards import train_importance, train_mention
from models.coherence import train_coherence
from models.contradiction import train_contradiction
from models.endings import train_ending
from models.evidence import train_evidence
from models.passes import remember_passes
from models.spoken import train_spoken

PARTS = {
    "mention": train_mention,
    "importance": train_importance,
    "evidence": train_evidence,
    "spoken": train_spoken,
    "contradiction": train_contradiction,  # after "evidence", which picks its pairs
    "ending": train_ending,  # after "contradiction", whose head it consults
    "coherence": train_coherence,
}

if __name__ == "__main__":
    remember_passes()
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
