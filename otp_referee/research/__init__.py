"""The referee as an instrument: coherence scores, their validity, and pictures of them."""
