"""Rebuild the trained parts from `corpora/`: python -m models [PART...]"""

import sys

from models.cards import train_importance, train_mention
from models.challenges import train_challenges
from models.coherence import train_coherence
from models.endings import train_ending
from models.passes import remember_passes

PARTS = {
    "mention": train_mention,
    "importance": train_importance,
    "challenges": train_challenges,
    "ending": train_ending,  # after "challenges", whose head it consults
    "coherence": train_coherence,
}

if __name__ == "__main__":
    remember_passes()
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
