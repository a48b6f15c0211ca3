"""`python -m otp_referee` is `referee`."""

from otp_referee.cli.main import main

if __name__ == "__main__":
    main()
