"""Where a request comes from. Whatever is in doubt counts as the internet."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

# Not `is_private`, which also takes in reserved ranges, and differs between Python versions.
_ROOM_NETWORKS = [
    ip_network(network)
    for network in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "127.0.0.0/8"),
        *("fc00::/7", "fe80::/10", "::1/128"),
    )
]
_ROOM_DOMAINS = (".local", ".lan", ".home", ".home.arpa", ".internal")  # in no public DNS
_PROXY_HEADERS = ("Forwarded", "Via", "X-Real-Ip", "X-Forwarded-")


def is_in_room(request: HttpRequest) -> bool:
    """True if it came straight from a private address, and asked for a private address or name.

    A forwarded port can hide the sender behind the router's address, but not the name asked for.
    """
    sender = _address(request.META.get("REMOTE_ADDR", ""))
    if sender is None or _is_relayed(request) or (sender.is_loopback and settings.PUBLIC_HOSTS):
        return False
    return is_room_host(str(sender)) and is_room_host(_host(request))


def is_on_this_pc(request: HttpRequest) -> bool:
    """True for a browser on the PC that runs Jancho, at 127.0.0.1 or localhost."""
    ends = (request.META.get("REMOTE_ADDR", ""), _host(request))
    return is_in_room(request) and all(map(_is_loopback, ends))


def is_room_host(host: str) -> bool:
    """True for an address or a name that means nothing on the internet."""
    if address := _address(host):
        return any(address in network for network in _ROOM_NETWORKS)
    return "." not in host or host.endswith(_ROOM_DOMAINS)


def _is_relayed(request: HttpRequest) -> bool:
    # No browser speaks HTTP/1.0. nginx does, and adds no header unless it is told to.
    return request.META.get("SERVER_PROTOCOL") == "HTTP/1.0" or any(
        name.startswith(_PROXY_HEADERS) for name in request.headers
    )


def _host(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0]


def _is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip("[]"))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
