"""What the two local servers share: their guard, their start and their streams of events."""
