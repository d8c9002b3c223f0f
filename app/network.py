"""The addresses at which a server can be reached, from the machine's own list of interfaces."""

import socket
from ipaddress import ip_address

import psutil

# Containers and virtual machines hang off these, and no phone does.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "podman", "cni")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_host(host: str) -> str:
    """Where a program on this machine finds a server that listens on the host."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def network_origins(host: str, port: int) -> list[str]:
    """Where other devices find it. Read afresh each time, since a laptop changes networks."""
    if is_loopback(host):
        return []
    hosts = _interface_addresses() if ip_address(host).is_unspecified else [host]
    return [origin(address, port) for address in hosts]


def _interface_addresses() -> list[str]:
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in running and not name.startswith(_VIRTUAL)
    ]
    # Wi-Fi routers hand out 192.168 addresses most often, and a link-local one is a last resort.
    found.sort(key=lambda address: (address.is_link_local, not str(address).startswith("192.168.")))
    return [str(address) for address in found if not address.is_loopback]
