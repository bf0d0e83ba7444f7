"""`python -m resolve`."""

from card_data.common.starting import leave_working_folder

if __name__ == "__main__":
    leave_working_folder()
    from resolve.cli import main

    main()
