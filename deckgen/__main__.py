"""`python -m deckgen`."""

from card_data.common.starting import leave_working_folder

leave_working_folder()

from deckgen.cli.commands import main  # noqa: E402

main()
