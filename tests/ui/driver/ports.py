"""UDP ports of this computer."""

import socket
import subprocess


def find_free_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def list_bound(port):
    """The IPv4 addresses, in hexadecimal, on which this UDP port is open."""
    with open("/proc/net/udp") as table:
        addresses = [line.split()[1].split(":") for line in table.readlines()[1:]]
    return [host for host, number in addresses if int(number, 16) == port]


def oscsend(port, *words):
    subprocess.run(["oscsend", "127.0.0.1", str(port), *words], check=True)
