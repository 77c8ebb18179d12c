"""Small meshes of rectangles."""


def floor(x0, x1, y, z0=0, z1=6):
    return [(x0, y, z0), (x0, y, z1), (x1, y, z1), (x1, y, z0)]


def wall(x, y0, y1, z0=0, z1=6):
    return [(x, y0, z0), (x, y1, z0), (x, y1, z1), (x, y0, z1)]


def hut(x, door_x):
    """A cube of side 6 from (x, 0, 0). The lower half of its wall at `door_x` is open."""
    sides = [[(x, 0, z), (x + 6, 0, z), (x + 6, 6, z), (x, 6, z)] for z in (0, 6)]
    return [floor(x, x + 6, 0), floor(x, x + 6, 6), wall(2 * x + 6 - door_x, 0, 6), wall(door_x, 3, 6), *sides]


def write_quads(path, quads):
    path.write_text("".join("".join(f"v {x} {y} {z}\n" for x, y, z in quad) + "f -4 -3 -2 -1\n" for quad in quads))
    return path
