"""The table in a browser: a server and its page, with no rules of their own."""
