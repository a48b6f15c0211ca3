"""The Referee, its tale, its options and its rulings. It knows language, and nothing of turns."""
