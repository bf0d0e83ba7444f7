"""What each thing that a person does on the page means for the files."""
