"""Format 1, written from docs/cache.md and sharing no code with the library."""

import ctypes
import struct
from typing import NamedTuple

HEADER = struct.Struct("<8sIIQQ16s")


class Halves(ctypes.Structure):
    _fields_ = [("low", ctypes.c_uint64), ("high", ctypes.c_uint64)]


def xxh3(data):
    function = ctypes.CDLL("libxxhash.so.0").XXH3_128bits
    function.restype = Halves
    value = function(data, ctypes.c_size_t(len(data)))
    return struct.pack(">QQ", value.high, value.low)


class Entry(NamedTuple):
    key: bytes
    line: str
    compiler: str
    code: bytes
    version: int = 1

    @classmethod
    def decode(cls, data):
        _, version, label_bytes, code_bytes, _, key = HEADER.unpack_from(data)
        line, compiler, _ = data[HEADER.size:][:label_bytes].decode().split("\n")
        return cls(key, line, compiler, data[HEADER.size + label_bytes:][:code_bytes], version)

    def encode(self):
        label = f"{self.line}\n{self.compiler}\n".encode()
        label += bytes(-len(label) % 16)
        header = HEADER.pack(b"RTCBLAS", self.version, len(label), len(self.code), 0, self.key)
        checked = header + label + self.code
        return checked + xxh3(checked)

    def file_name(self):
        target = self.line.split("arch=")[1]
        tag = xxh3(f"{target}\n{self.compiler}".encode())[:8]
        return f"{self.key.hex()}-{tag.hex()}.rtcb"


def unbundle(data):
    at = 16
    while at < len(data):
        entry = Entry.decode(data[at:])
        at += len(entry.encode())
        yield entry


def bundle(entries):
    return struct.pack("<8sQ", b"RTCBSET", len(entries)) + b"".join(e.encode() for e in entries)
