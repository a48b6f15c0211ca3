"""Who is in the tale, from its grammar."""
