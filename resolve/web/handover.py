"""The referee's own token works on this computer alone. Another device is handed one of its own."""

from card_web.guard import new_token


class Handover:
    """One token at a time, for the first device that uses it. It is not saved, so it ends when the server stops."""

    def __init__(self) -> None:
        self.token = ""
        self.device: str | None = None

    def offer(self) -> None:
        """Make a new token. The one before stops working."""
        self.token, self.device = new_token(), None

    def take_back(self) -> None:
        """Leave no token."""
        self.token, self.device = "", None

    def admits(self, device: str) -> bool:
        """Whether a device, known by its address, may use the token."""
        if self.device is None:
            self.device = device
        return self.device == device
