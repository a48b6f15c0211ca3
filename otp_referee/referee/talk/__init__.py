"""What players say around the tale: table talk, and the calls that are their moves."""
