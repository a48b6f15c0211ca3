"""A game in progress: ruling, vote, move, saved log; and the storybook."""
