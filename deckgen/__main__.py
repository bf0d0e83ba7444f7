"""`python -m deckgen`."""

from card_data.common.starting import leave_working_folder

if __name__ == "__main__":
    leave_working_folder()
    from deckgen.cli.commands import main

    main()
