"""Writes a few small valid files for a fuzz target to start from: seeds.py TARGET FOLDER."""

import io
import os
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import fbx_files
import mesh_files

TEXTS = {
    "3dmap": ["voxel 70 3 2\n0 0 0\n69 2 1 # far\n", "\ufeffrev_voxel,4,4,4\r\n1.0;2e0;3\r\n"],
    "map": ["type octile\nheight 2\nwidth 4\nmap\n.G@T\nSOW.\n"],
    "obj": [
        "o a\ng b c\nusemtl sky\nv 0 0 0\nv 4 0 0 1 1 1\nv 4 3 0\nv 2 1 0\n v .0 3,5 0\nf 1/1 2//2 \\\n3 -2 -1 # a\n",
        "g x\nv 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nv 3 3 0\nv 3 6 0\nv 6 6 0\nv 6 3 0\nf 1 2 3 4 1 5 6 7 8 5\n",
    ],
    "scenario": [
        "version 1\na.3dmap\n0 0 0 1 2 3 4.14626437 1.000\n1 1 1 1 1 1 0 0\n",
        "version 2\na.3dmap\n0 0 0 1 2 3 4,14626 1 7\n",
        "version 1\n0\ta b.map\t4\t2\t0\t0\t3\t1\t3.41421\n",
        "0,0,0,1,2,3\n",
    ],
}


def ints(*values):
    return struct.pack(f"<{len(values)}i", *values)


def pairs(**items):
    return ints(len(items)) + b"".join(ints(len(text)) + text.encode() for item in items.items() for text in item)


def vox(*chunks):
    body = b"".join(name + ints(len(content), 0) + content for name, content in chunks)
    return b"VOX " + ints(150) + b"MAIN" + ints(0, len(body)) + body


def vox_seeds():
    model = (b"SIZE", ints(3, 2, 4)), (b"XYZI", ints(2) + bytes([0, 0, 0, 1, 2, 1, 3, 9]))
    graph = (
        (b"nTRN", ints(0) + pairs() + ints(1, -1, -1, 1) + pairs()),
        (b"nGRP", ints(1) + pairs() + ints(2, 2, 4)),
        (b"nTRN", ints(2) + pairs(_name="a") + ints(3, -1, 0, 1) + pairs(_r="17", _t="5 -2 1")),
        (b"nSHP", ints(3) + pairs() + ints(1, 0) + pairs()),
        (b"nTRN", ints(4) + pairs(_hidden="0") + ints(3, -1, 1, 1) + pairs(_t="-4 0 0", _f="0")),
        (b"LAYR", ints(1) + pairs(_hidden="1") + ints(-1)),
    )
    return [vox(*model), vox(*model, *model, *graph)]


def npy_seeds():
    values = np.arange(24).reshape(2, 3, 4) % 3
    for array in values > 0, values.astype(">f4"), np.asfortranarray(values.astype("<i2")), values[0].astype("f2"):
        for version in (1, 0), (2, 0):
            file = io.BytesIO()
            np.lib.format.write_array(file, array, version)
            yield file.getvalue()


def vnav_seeds() -> Iterator[bytes]:
    """The stored samples, and levels that $VOXNAV prepares afresh, so that their sections are in today's formats."""
    yield from (path.read_bytes() for path in (Path(__file__).parents[1] / "data").glob("*.vnav"))
    comb = np.ones((1, 23, 40), bool)
    comb[0, ::2] = comb[0, :, 0] = False
    clutter = np.random.default_rng(1).random((16, 16, 40)) < 0.1
    with tempfile.TemporaryDirectory() as folder:
        source, baked = Path(folder, "level.npy"), Path(folder, "level.vnav")
        for solid, section in (comb, b"TREE"), (clutter, b"LMRK"):
            np.save(source, solid)
            subprocess.run([os.environ["VOXNAV"], "bake", source, "--prepare", "--force", "-o", baked], check=True)
            if section not in baked.read_bytes():
                sys.exit(f"a seed lacks its {section.decode()} section")
            yield baked.read_bytes()


def ply_seeds() -> list[bytes]:
    header = "ply\nformat {} 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
    header += "element {} 1\nproperty list uchar int vertex_indices\nend_header\n"
    data = np.eye(3, dtype="<f4").tobytes() + b"\3" + ints(0, 1, 2)
    return [
        header.format("ascii", "face").encode() + b"1 0 0\n0 1 0\n0 0 1\n3 0 1 2\n",
        header.format("binary_little_endian", "tristrips").encode() + data,
    ]


def stl_seeds() -> list[bytes]:
    facet = b"facet normal 0 0 1\nouter loop\nvertex 1 0 0\nvertex 0 1 0\nvertex 0 0 1\nendloop\nendfacet\n"
    binary = bytes(80) + ints(1, 0, 0, 0) + np.eye(3, dtype="<f4").tobytes() + bytes(2)
    return [b"solid a\n" + facet + b"endsolid a\n", binary]


def gltf_seeds() -> list[bytes]:
    files = [make()[0] for make in mesh_files.GLTF_FEATURES]
    return [data for file in files for data in (file.as_text(), file.as_glb())] + [
        mesh_files.gltf_1(is_binary) for is_binary in (False, True)
    ]


def fbx_seeds() -> list[bytes]:
    files = [make()[0] for make in fbx_files.FBX_FEATURES]
    return [data for file in files for data in (file.as_text(), file.as_binary())]


def seeds(target):
    if target in TEXTS:
        return [text.encode(encoding) for text in TEXTS[target] for encoding in ("utf-8", "utf-16")]
    return {
        "vnav": vnav_seeds(),
        "world": [
            (Path(__file__).parents[1] / "data" / f"{name}.vnav").read_bytes()
            for name in ("world", "tiles", "tiled-walker")
        ],
        "vox": vox_seeds(),
        "binvox": [b"#binvox 1\ndim 2 3 4\ntranslate -1 0.5 2\nscale 1.5\ndata\n\0\5\1\x10\0\3"],
        "npy": npy_seeds(),
        "ply": ply_seeds(),
        "stl": stl_seeds(),
        "gltf": gltf_seeds(),
        "fbx": fbx_seeds(),
    }[target]


if __name__ == "__main__":
    folder = Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(sys.argv[1])):
        (folder / f"seed-{number}").write_bytes(seed)
