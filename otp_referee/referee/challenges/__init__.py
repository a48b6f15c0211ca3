"""The five grounds of R16, one file each."""
