"""Face cards, drawn in several hands."""

import math

from PIL import Image, ImageDraw

FACES = ("smile", "frown", "angry", "straight")
SIDE = 200
RADIUS = 72

# Yellow, ink, red, blue, green, and how unsteady the hand is.
HANDS = {
    "printer": ((255, 216, 58), (43, 38, 48), (220, 35, 48), (31, 116, 230), (23, 160, 67), 0),
    "tired printer": ((245, 222, 105), (80, 76, 78), (215, 85, 85), (85, 135, 205), (80, 160, 95), 0),
    "marker": ((252, 236, 40), (20, 20, 28), (205, 25, 45), (25, 70, 190), (15, 130, 65), 0.02),
    "crayon": ((248, 214, 72), (62, 54, 50), (222, 68, 55), (60, 125, 210), (70, 160, 65), 0.035),
    "paint": ((250, 198, 25), (35, 28, 25), (185, 30, 35), (60, 165, 235), (45, 140, 45), 0.025),
}


class Pen:
    """Draws in units of the disc's radius, from its centre."""

    def __init__(self, image, rng, shake):
        self.draw, self.rng, self.shake = ImageDraw.Draw(image), rng, shake

    def place(self, points):
        sway, rate = self.rng.uniform(0, 6), self.rng.uniform(2, 4)
        return [
            (
                SIDE / 2 + RADIUS * (x + self.shake * math.sin(rate * y + sway)),
                SIDE / 2 + RADIUS * (y + self.shake * math.cos(rate * x + sway)),
            )
            for x, y in points
        ]

    def line(self, points, colour, weight):
        self.draw.line(self.place(points), colour, round(weight * RADIUS))

    def shape(self, points, colour, outline=None, weight=0):
        placed = self.place(points)
        self.draw.polygon(placed, colour)
        if outline:
            self.draw.line(placed, outline, round(weight * RADIUS))


def arc(x, y, wide, high, start=0, stop=360):
    angles = [math.radians(start + (stop - start) * step / 28) for step in range(29)]
    return [(x + wide * math.cos(angle), y + high * math.sin(angle)) for angle in angles]


def draw_card(face, rng, hand, paper, outline):
    """The card, as RGBA. Without paper, the disc is cut out."""
    *tints, shake = HANDS[hand]
    yellow, ink, red, blue, green = (tuple(part + rng.randint(-8, 8) for part in tint) for tint in tints)
    card = Image.new("RGBA", (SIDE, SIDE), (246, 244, 238, 255) if paper else (*yellow, 0))
    pen, weight, size = Pen(card, rng, shake), rng.uniform(0.05, 0.1), rng.uniform(0.8, 1.25)
    pen.shape(arc(0, 0, 1, 1), yellow, ink if outline else None, weight * 0.7)
    if hand == "crayon":  # paper shows between the strokes
        for _ in range(45):
            x, y = rng.uniform(-0.6, 0.55), rng.uniform(-0.6, 0.6)
            pen.line([(x - 0.1, y + 0.15), (x + 0.2, y - 0.2)], (248, 234, 165), 0.02)

    eyes, gap, eye = rng.choice(["dots", "ovals", "whites"]), rng.uniform(0.28, 0.38), rng.uniform(0.08, 0.12)
    for side in (-1, 1):
        if eyes == "whites":
            pen.shape(arc(side * gap, -0.17, 0.16, 0.17), (250, 250, 246), ink, 0.03)
        pen.shape(arc(side * gap, -0.17, eye, eye * (1.5 if eyes == "ovals" else 1)), ink)
        if face == "angry":
            pen.line([(side * 0.55, -0.53), (side * 0.12, -0.35)], green, 0.13 * size)

    if face == "smile" and rng.random() < 0.5:
        pen.shape(arc(0, 0.22, 0.42 * size, 0.36 * size, 0, 180), red, rng.choice([ink, None]), 0.04)
    elif face == "smile":
        pen.line(arc(0, 0.12, 0.5, 0.44, 20, 160), red, 0.12 * size)
    elif face == "straight" or (face == "angry" and rng.random() < 0.4):
        pen.line([(-0.35 * size, 0.42), (0.35 * size, 0.42)], ink, weight)
    else:
        pen.line(arc(0, 0.62, 0.33, 0.26, 200, 340), ink, weight)
    if face == "frown":
        x, drop = rng.choice([-1, 1]) * rng.uniform(0.42, 0.52), 0.13 * size
        pen.shape([(x, 0.24 - 2.1 * drop), *arc(x, 0.24, drop, drop, -30, 210)], blue)
    return card
