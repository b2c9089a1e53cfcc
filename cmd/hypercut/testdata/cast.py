"""Casts rays at a 4D shape, with no code in common with hypercut.

Standard input has a JSON object: the shape's name, its size in cells, its vertices if it is a polytope, and an eye with unit rays.
Standard output gets the distance along each ray, or -1. A polytope's facets are found here, from its vertices alone.
"""
import itertools
import json
import sys

import numpy as np
from scipy.spatial import ConvexHull

job = json.load(sys.stdin)
eye, rays, half = np.array(job["Eye"]), np.array(job["Rays"]), job["Size"] / 2
vertices = np.array(job["Vertices"] or [[1.0, 0, 0, 0]])
phi = (1 + 5 ** 0.5) / 2


def convex():
    planes = np.unique(ConvexHull(vertices).equations.round(9), axis=0)
    rate, height = rays @ planes[:, :4].T, planes[:, :4] @ eye + planes[:, 4]
    along = -height / np.where(rate == 0, 1e-300, rate)
    enter, leave = np.where(rate < 0, along, -np.inf).max(1), np.where(rate >= 0, along, np.inf).min(1)
    return np.where(enter < leave, enter, -1)


def march(distance):
    along = np.zeros(len(rays))
    going = np.arange(len(rays))
    for _ in range(20000):
        step = distance(eye + rays[going] * along[going, None])
        along[going] += step
        going = going[(step > 1e-5) & (along[going] < 40 * half)]
        if not len(going):
            break
    return np.where(along < 40 * half, along, -1)


def circles(p):
    return np.hypot(p[:, 0], p[:, 1]), np.hypot(p[:, 2], p[:, 3])


def cells(members, sides_of):
    """Tries every ray on every cell. A point of a cell is beyond no more than some of the planes that sides_of gives."""
    first = np.full(len(rays), np.inf)
    for points in members:
        centre = points.mean(0)
        axes = np.linalg.svd(points - centre)[2]
        planes, beyond = sides_of((points - centre) @ axes[:3].T)
        along = (centre - eye) @ axes[3] / (rays @ axes[3])
        at = (eye + rays * along[:, None] - centre) @ axes[:3].T
        inside = ((at @ planes[:, :3].T + planes[:, 3] > 0).sum(1) <= beyond) & (along > 0)
        first = np.where(inside, np.minimum(first, along), first)
    return np.where(np.isfinite(first), first, -1)


def hull(points):
    return ConvexHull(points).equations, 0


def stellated(points):
    """The small stellated dodecahedron is what lies beyond at most one plane of its core. Each holds five of its vertices."""
    normals = points / np.linalg.norm(points, axis=1)[:, None]
    return np.c_[normals, np.full(12, -np.linalg.norm(points[0]) / 5 ** 0.5)], 1


def cosines():
    return vertices @ vertices.T / (vertices[0] @ vertices[0])


def rings(cosine):
    return [vertices[abs(row - cosine) < 1e-6] for row in cosines()]


def tetrahedra():
    joined = abs(cosines() + 0.5 / phi) < 1e-6
    for a in range(len(vertices)):
        for b, c, d in itertools.combinations([v for v in np.flatnonzero(joined[a]) if v > a], 3):
            if joined[b, c] and joined[b, d] and joined[c, d]:
                yield vertices[[a, b, c, d]]


shapes = {
    "ball": lambda: march(lambda p: np.linalg.norm(p, axis=1) - half),
    "duocylinder": lambda: march(lambda p: np.maximum(*circles(p)) - half),
    "spherinder": lambda: march(lambda p: np.maximum(np.linalg.norm(p[:, :3], axis=1), abs(p[:, 3])) - half),
    "tiger": lambda: march(lambda p: np.hypot(*(np.array(circles(p)) - 0.72 * half)) - 0.28 * half),
    "icosahedral-120-cell": lambda: cells(rings(phi / 2), hull),
    "grand-120-cell": lambda: cells(rings(0.5), hull),
    "small-stellated-120-cell": lambda: cells(rings(phi / 2), stellated),
    "grand-600-cell": lambda: cells(tetrahedra(), hull),
}
json.dump(shapes.get(job["Name"], convex)().tolist(), sys.stdout)
