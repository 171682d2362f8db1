"""Writes the fuzzers' first inputs: seeds.py FOLDER makes FOLDER/fuzz_NAME/ for each target.

Each seed is a small valid file, without the signature that its target puts in front.
"""

import struct
import sys
from pathlib import Path

MAPS = Path(__file__).resolve().parents[2] / "maps"


def npy(kind, by_columns, numbers):
    header = f"{{'descr': '{kind}', 'fortran_order': {by_columns}, 'shape': (2, 3), }}"
    return b"\1\0\x76\0" + f"{header:117}\n".encode() + numbers


def bmp(bits, palette):
    start = 54 + len(palette)
    header = struct.pack("<IIIIiiHH24x", start + 16, 0, start, 40, 2, 2, 1, bits)
    return header + palette + bytes(range(0, 256, 16))


SEEDS = {
    "text_maps": [
        (MAPS / "marsh.txt").read_bytes(),
        (MAPS / "rooms.map").read_bytes(),
        b"A title\r\n\r\nS . #\r\n2 9 G\r\n",
        b"0,0,1\n1,0,0\n",
        b'costs\n1;0,5;NA\n"2";inf;1e3\n',
        b"grid = np.array([[0, 1],\n [True, False]], dtype=int)\n",
        b"array([5;1\n1;1",
        b"ncols 3\nnrows 2\nxllcorner 500000.5\nyllcenter 5200000\ncellsize 10\n"
        b"NODATA_value -9999\n1 -9999 2.5\n0 4 5\n",
        b"north: 46:30N\nsouth: 46N\neast: 9\nwest: 8\nrows: 1\ncols: 2\nnull: *\nmultiplier: 2\n1 *\n",
    ],
    "npy": [
        npy("<f4", False, struct.pack("<6f", 1, 2, 0.5, 0, -1, 9)),
        npy(">i2", True, struct.pack(">6h", 1, 2, 300, 0, -1, 9)),
        npy("|b1", False, bytes([0, 1, 0, 0, 1, 1])),
    ],
    "pnm": [b"# a map\n2 2\n255\n0 255 205 9\n", b"2 1 65535\n" + bytes(range(12)), b"8 1\n\x5a"],
    "bmp": [bmp(24, b""), bmp(32, b""), bmp(1, b"\0\0\0\0\xff\xff\xff\0")],
    "ros_yaml": [
        (MAPS / "office.yaml").read_bytes(),
        b'{"image": "a.png", "resolution": 0.05, "origin": [1, 2, 0.5], "negate": true,\n'
        b' "occupied_thresh": 0.65, "free_thresh": 0.2, "mode": "scale"}\n',
    ],
    "queries": [
        (MAPS / "rooms.map.scen").read_bytes(),
        b'A title\nname;to_x;to_y;from_x;from_y;units\n"a\nb";1;2,5;3;4;metres\n',
        b"# x y\n(1, 2)\n3 4 # a comment\n",
        b'OBJECTID,name,POINT_Y,POINT_X\n7,"the ""Inn""",0.5,3\n',
    ],
    "slope_costs": [b"-30,2\n0,1\n30,4\n", b"A rover\r\nfactor;angle\r\n1,5;-9\r\n2;9 # up\r\n"],
    "links": [
        b"x1,y1,x2,y2,cost\n1,0,3,0,5\n0,0,1,0,wall\n",
        b'Stairs\ncost;name;to_x;to_y;from_x;from_y\n1,5;"a;b";1;2;3;4\n',
        b"# x1 y1 x2 y2 cost\n(1, 2) (3, 4) 2 # a lift\n",
    ],
    "terrain": [b"S=3,W=0.5, T=wall,~=free", b"11=wall,41=2.5,*=1"],
    "options": [
        b"--map=rooms\n--footprint=3x2\n--turning-radius=2\n--reverse=1.5\n--to-yaw=-1",
        b"--map=rooms\n--footprint=1.5,1;0,0.2;-1.5,1;-1.5,-1;(1.5,-1)",
        b"--map=rooms\n--footprint\n[[1, 0.5], [-1, 0.5], [0, -1e0]]",
        b"--map=m\n--via=1,2;3,4\n--any-order\n--neighbours=any\n--window=0,0,9,9\n--within=2",
        b"compare\n--map=all\n--seeds=1-9,12\n--size=8x9,20\n--algo=bfs,jps\n--weight=1,2",
        b"fleet\n--agents=5\n--improve=0.5\n--threads=2\n--format=csv\nagents.scen",
        b"batch\n--shard=1/3\n--threshold=99\n--units=cells\n--color=never\n-",
    ],
}

for target, seeds in SEEDS.items():
    folder = Path(sys.argv[1], f"fuzz_{target}")
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / str(number)).write_bytes(seed)
