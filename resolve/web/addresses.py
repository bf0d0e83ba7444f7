"""The addresses at which phones may reach this computer. The system lists them: nothing is sent anywhere."""

from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

# Words in the names of adapters that lead to a virtual machine, a container or a VPN, and so to no phone in the room.
_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "hyper-v", "wsl", "bridge"),
    *("tun", "tap", "vpn", "wg", "wireguard", "tailscale", "zerotier"),
)
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


class Address(NamedTuple):
    """An IPv4 address, and the name of its adapter."""

    number: str
    adapter: str


def _rank(address: Address) -> tuple[bool, int]:
    is_virtual = any(word in address.adapter.lower() for word in _VIRTUAL)
    homes = (place for place, network in enumerate(_HOME_NETWORKS) if IPv4Address(address.number) in network)
    return is_virtual, next(homes, len(_HOME_NETWORKS))


def local_addresses() -> list[Address]:
    """The likeliest first. An adapter that is on no network has none, or one that it made up, which is left out."""
    found = {}
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if isinstance(each.ip, str):
                number = IPv4Address(each.ip)
                if not (number.is_loopback or number.is_link_local or number.is_unspecified):
                    found[each.ip] = Address(each.ip, adapter.nice_name)
    return sorted(found.values(), key=_rank)
