"""The grounds of R16. Each is a module with a `judge` and a `RESPITE`, named in `Ground`."""
