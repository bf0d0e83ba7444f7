"""Shares a width out among columns."""


def share_out(room: float, needs: list[float], tight: list[float], even: bool = False) -> list[float]:
    """Widths that fill `room`: what each needs if there is enough, and else at least its `tight` width."""
    if even and max(needs) * len(needs) <= room:
        return [room / len(needs)] * len(needs)
    if sum(needs) <= room:
        return [need + (room - sum(needs)) / len(needs) for need in needs]
    if sum(tight) >= room:
        return [width * room / (sum(tight) or 1) for width in tight]
    # The narrow ones keep their whole width, and the wide ones share what is left.
    low, high = 0.0, max(needs)
    for _ in range(30):
        cap = (low + high) / 2
        if sum(max(least, min(need, cap)) for need, least in zip(needs, tight, strict=True)) > room:
            high = cap
        else:
            low = cap
    return [max(least, min(need, low)) for need, least in zip(needs, tight, strict=True)]
