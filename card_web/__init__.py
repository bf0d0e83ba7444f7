"""What the two local servers share: their guard, their start, their streams of events and their pages' `kit/`."""
