"""Which addresses may be fetched, and where a Google Sheet's own file is. Nothing here uses the network."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import parse_qs, urlsplit

_ALL_PUBLIC_V6 = ip_network("2000::/3")
_TRANSLATED = ip_network("64:ff9b::/96")
# Not public, though some versions of `ipaddress` say so: protocol assignments, a relay, and one cloud's own services.
_SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23")))
_SHEET = re.compile(r"/spreadsheets(?:/u/\d+)?/d/(e/)?([\w-]+)(/.*)?", re.ASCII)


def is_public(address: str) -> bool:
    """Whether an IP address is on the open internet. One that wraps an IPv4 address is judged by that."""
    ip = ip_address(address.partition("%")[0])
    if isinstance(ip, IPv6Address):
        wrapped = ip.ipv4_mapped or ip.sixtofour or (IPv4Address(ip.packed[-4:]) if ip in _TRANSLATED else None)
        if wrapped:
            return is_public(str(wrapped))
        if ip not in _ALL_PUBLIC_V6:
            return False
    return ip.is_global and not ip.is_multicast and not any(ip in network for network in _SPECIAL)


def file_address(url: str) -> str:
    """For a Google Sheet's page, the address of the same sheet as a workbook. Any other address stays as it is."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return url
    match = _SHEET.fullmatch(parts.path)
    if parts.scheme not in ("http", "https") or parts.netloc.lower() != "docs.google.com" or not match:
        return url
    asked = parse_qs(parts.query) | parse_qs(parts.fragment)
    if {"csv", "tsv", "xlsx", "ods"} & {*asked.get("output", ()), *asked.get("format", ())} or "tqx" in asked:
        return url
    tab = next((f"&gid={gid}" for gid in asked.get("gid", ()) if gid.isdecimal()), "")
    if match[1]:
        return f"https://docs.google.com/spreadsheets/d/e/{match[2]}/pub?output=xlsx{tab and f'{tab}&single=true'}"
    return f"https://docs.google.com/spreadsheets/d/{match[2]}/export?format=xlsx{tab}"
