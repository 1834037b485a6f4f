"""A quick doodle of each word in the drawing game, as pen strokes on a 100 × 100 sheet."""

import numpy as np
from PIL import Image, ImageDraw


def arc(x, y, radius, start=0, stop=360, tall=None):
    angles = np.radians(np.linspace(start, stop, 17))
    return np.c_[x + radius * np.cos(angles), y + (tall or radius) * np.sin(angles)].tolist()


def line(*numbers):
    return np.reshape(numbers, (-1, 2)).tolist()


def spokes(x, y, near, far):
    return list(map(list, zip(arc(x, y, near)[:-1:2], arc(x, y, far)[:-1:2], strict=True)))


DOODLES = {
    "house": [line(20, 45, 20, 90, 80, 90, 80, 45), line(10, 45, 50, 10, 90, 45, 10, 45),
              line(42, 90, 42, 65, 58, 65, 58, 90)],
    "sun": [arc(50, 50, 20), *spokes(50, 50, 28, 44)],
    "fish": [arc(42, 50, 32, tall=18), line(74, 50, 94, 33, 94, 67, 74, 50), arc(24, 46, 1)],
    "star": [line(50, 8, 76, 88, 8, 38, 92, 38, 24, 88, 50, 8)],
    "tree": [line(50, 5, 28, 35, 40, 35, 18, 70, 82, 70, 60, 35, 72, 35, 50, 5),
             line(44, 70, 44, 92, 56, 92, 56, 70)],
    "flower": [arc(50, 32, 7), *(arc(*at, 9) for at in arc(50, 32, 17)[:-1:3]),
               line(50, 58, 50, 96), arc(61, 80, 11, tall=4)],
    "cat": [arc(50, 56, 30), line(25, 40, 24, 12, 43, 27), line(75, 40, 76, 12, 57, 27),
            arc(39, 50, 1), arc(61, 50, 1), arc(50, 62, 2), line(35, 62, 5, 57),
            line(35, 68, 6, 74), line(65, 62, 95, 57), line(65, 68, 94, 74)],
    "car": [line(5, 65, 5, 48, 25, 46, 35, 28, 65, 28, 76, 46, 95, 50, 95, 65, 5, 65),
            arc(27, 69, 9), arc(73, 69, 9)],
    "umbrella": [[*arc(50, 45, 40, 180, 360, 33), [10, 45]], [[50, 45], *arc(42, 84, 8, 0, 180)]],
    "mushroom": [[*arc(50, 50, 40, 180, 360), [10, 50]], line(40, 50, 37, 90, 63, 90, 60, 50)],
    "clock": [arc(50, 50, 42), line(50, 22, 50, 50, 70, 58), *spokes(50, 50, 36, 41)[::2]],
    "glasses": [arc(28, 55, 16), arc(72, 55, 16), line(44, 52, 56, 52), line(12, 52, 3, 36),
                line(88, 52, 97, 36)],
    "ladder": [line(32, 5, 32, 95), line(68, 5, 68, 95),
               *(line(32, y, 68, y) for y in range(18, 90, 16))],
    "key": [arc(22, 50, 15), line(37, 50, 92, 50, 92, 66), line(78, 50, 78, 63)],
    "heart": [[[50, 90], *arc(30, 35, 20, 140, 360), *arc(70, 35, 20, 180, 400), [50, 90]]],
    "cloud": [[*arc(22, 56, 14, 90, 280), *arc(45, 42, 20, 180, 340), *arc(75, 52, 18, 240, 450),
               [22, 70]]],
    "envelope": [line(8, 25, 92, 25, 92, 78, 8, 78, 8, 25, 50, 56, 92, 25)],
    "bicycle": [arc(22, 64, 18), arc(78, 64, 18), line(22, 64, 38, 38, 68, 38, 48, 64, 22, 64),
                line(78, 64, 65, 25, 75, 23), line(48, 64, 36, 30), line(30, 30, 43, 30)],
    "snowman": [arc(50, 72, 24), arc(50, 32, 16), arc(44, 29, 1), arc(56, 29, 1), arc(50, 64, 1),
                arc(50, 78, 1), line(28, 62, 8, 46), line(72, 62, 92, 46),
                line(34, 16, 66, 16, 59, 16, 59, 3, 41, 3, 41, 16)],
    "ice cream": [line(30, 42, 50, 95, 70, 42, 30, 42), arc(50, 30, 22, 150, 390)],
    "sailboat": [line(10, 70, 90, 70, 76, 88, 24, 88, 10, 70), line(48, 70, 48, 8, 82, 58, 48, 58)],
    "cup": [line(20, 28, 25, 82, 63, 82, 68, 28), arc(44, 28, 24, tall=6),
            arc(68, 53, 17, -90, 100, 14)],
    "smiley face": [arc(50, 50, 42), arc(36, 38, 2), arc(64, 38, 2), arc(50, 52, 24, 20, 160)],
    "moon": [arc(50, 50, 40, 60, 300), arc(70, 50, 32, 90, 270, 35)],
}  # fmt: skip


def doodle(strokes, seed=None):
    """As the pad draws it. With a seed the hand shakes, and the size and the slant change."""
    rng = np.random.default_rng(seed)
    shake = 0 if seed is None else 1
    turn = np.eye(2) * (2.4 - shake * rng.uniform(0, 0.7)) + shake * rng.normal(0, 0.15, (2, 2))
    paper = Image.new("RGB", (840, 840), "white")  # three times too large, for smooth edges
    pen = ImageDraw.Draw(paper)
    for stroke in strokes:
        points = np.array(stroke) - 50 + shake * rng.normal(0, 0.8, (len(stroke), 2))
        points = 3 * (points @ turn + 140)
        pen.line(points.ravel().tolist(), "#111", 33)
        for point in points.tolist():
            pen.circle(point, 16, "#111")
    return paper.reduce(3)
