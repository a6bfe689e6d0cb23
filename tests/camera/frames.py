"""Synthetic camera frames: a room, perhaps a card, and a poor camera."""

import io
import math
import random
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from tests.camera.cards import FACES, HANDS, RADIUS, SIDE, draw_card

RED, BLUE, GREEN, YELLOW, WOOD = (200, 35, 40), (50, 100, 200), (45, 140, 70), (232, 205, 85), (190, 140, 75)
WALLS = [BLUE, RED, GREEN, YELLOW, WOOD, (225, 220, 208), (215, 195, 150), (120, 125, 130), (35, 35, 45)]
SKINS = [(245, 205, 175), (226, 175, 125), (198, 140, 90), (140, 90, 60), (85, 55, 40)]
LAMPS = [(1, 1, 1), (1, 0.9, 0.72), (1, 0.82, 0.56), (0.88, 0.95, 1), (0.78, 0.9, 1), (0.93, 1, 0.88)]
SIZES = [(320, 240)] * 8 + [(240, 320), (426, 240), (480, 360)]


def plain_frame(face):
    """A clear 640x480 view of one card, or of none, before a blue wall and a red shirt."""
    frame = Image.new("RGB", (640, 480), BLUE)
    ImageDraw.Draw(frame).ellipse((60, 300, 580, 700), RED)
    if face:
        card = draw_card(face, random.Random(0), "printer", paper=True, outline=True)
        frame.paste(card.resize((340, 340)), (150, 70))
    return frame


def frames(count, seed):
    """Pairs of a face, or None for one frame in five, and its frame as a JPEG file."""
    rng = random.Random(seed)
    for number in range(count):
        face = (*FACES, None)[number % 5]
        skin = rng.choice(SKINS)
        scene = room(rng, rng.choice(SIZES), skin)
        if face:
            hold_up(scene, face, rng, skin)
        yield face, photograph(scene, rng)


def box(x, y, wide, high):
    return x - wide, y - high, x + wide, y + high


def room(rng, size, skin):
    width, height = size
    scene = Image.new("RGB", size, rng.choice(WALLS))
    draw = ImageDraw.Draw(scene)
    for _ in range(rng.randint(0, 12)):
        clutter = box(rng.uniform(0, width), rng.uniform(0, height), rng.uniform(4, 45), rng.uniform(4, 45))
        rng.choice([draw.rectangle, draw.ellipse])(clutter, tuple(rng.randint(15, 240) for _ in "rgb"))
    if rng.random() < 0.8:  # a person, whose face also has eyes and a red mouth
        x, y, head = width * rng.uniform(0.2, 0.8), height * rng.uniform(0.25, 0.45), height * rng.uniform(0.12, 0.2)
        draw.ellipse(box(x, y + 3.4 * head, 2.2 * head, 2.4 * head), rng.choice([RED, RED, BLUE, GREEN, YELLOW]))
        draw.ellipse(box(x, y - 0.3 * head, 0.95 * head, head), rng.choice([(40, 30, 25), (215, 180, 95)]))
        draw.ellipse(box(x, y, 0.82 * head, 1.05 * head), skin)
        for side in (-1, 1):
            draw.ellipse(box(x + side * 0.33 * head, y - 0.15 * head, 0.12 * head, 0.08 * head), (45, 35, 30))
        draw.ellipse(box(x, y + 0.55 * head, 0.3 * head, 0.1 * head), (175, 70, 70))
    if rng.random() < 0.35:  # a wooden table
        top = height * rng.uniform(0.55, 0.85)
        draw.rectangle((0, top, width, height), WOOD)
        for _ in range(12):
            y = rng.uniform(top, height)
            draw.line((0, y, width, y + rng.uniform(-5, 5)), (150, 100, 50), rng.randint(1, 2))
    for _ in range(rng.randint(0, 3)):
        yellow_thing(draw, rng, rng.uniform(0, width), rng.uniform(0, height), height * rng.uniform(0.07, 0.2))
    return scene


def yellow_thing(draw, rng, x, y, size):
    yellow = (rng.randint(230, 255), rng.randint(195, 230), rng.randint(20, 90))
    match rng.choice(["banana", "ball", "lemon", "note", "tape"]):
        case "banana":
            turn = rng.uniform(0, 360)
            draw.arc(box(x, y, 1.5 * size, 1.5 * size), turn, turn + 120, yellow, round(size / 2))
        case "ball":
            draw.ellipse(box(x, y, size, size), yellow)
            draw.arc(box(x + size / 2, y, size, size * 0.8), 110, 250, (240, 240, 230), 2)
        case "lemon":
            draw.ellipse(box(x, y, size, size * 0.75), yellow)
            draw.ellipse(box(x + size / 4, y, size / 5, size / 7), rng.choice([RED, BLUE, GREEN]))
        case "note":
            draw.rectangle(box(x, y, size, size), yellow)
            for line in (-0.5, 0, 0.5):
                draw.line((x - size * 0.6, y + line * size, x + size * 0.5, y + line * size), BLUE, 2)
        case "tape":
            draw.ellipse(box(x, y, size, size), outline=yellow, width=round(size * 0.4))


def hold_up(scene, face, rng, skin):
    radius = min(scene.size) * 0.08 * 5.5 ** rng.random()  # the disc spans 16% to 88% of the shorter side
    centre = [round(rng.uniform(radius, side - radius)) for side in scene.size]
    red, green, blue = np.asarray(scene.crop(box(*centre, radius, radius)).resize((16, 16), Image.Resampling.NEAREST)).T
    on_yellow = ((red > 210) & (green > 175) & (blue < 100)).mean() > 0.05
    paper = rng.random() < 0.6
    outline = rng.random() < 0.6 or (on_yellow and not paper)  # bare yellow on yellow would have no rim to see
    card = draw_card(face, rng, rng.choice(list(HANDS)), paper, outline)
    if rng.random() < 0.4:  # a thumb on the rim
        angle = rng.uniform(0, math.pi)
        x, y = (SIDE / 2 + 1.1 * RADIUS * part for part in (math.cos(angle), math.sin(angle)))
        ImageDraw.Draw(card).ellipse(box(x, y, 18, 20), skin)
    half = radius * SIDE / 2 / RADIUS
    card = card.resize((round(2 * half),) * 2, Image.Resampling.BILINEAR)

    def turn(angle):
        return np.array([[math.cos(angle), -math.sin(angle), 0], [math.sin(angle), math.cos(angle), 0], [0, 0, 1]])

    def move(x, y):
        return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])

    tilt, hinge = math.radians(rng.uniform(0, 50)), rng.uniform(0, 2 * math.pi)
    lean = np.array([[math.cos(tilt), 0, 0], [0, 1, 0], [math.sin(tilt) / (6 * radius), 0, 1]])
    reach = round(1.5 * half)
    forward = move(reach, reach) @ turn(hinge) @ lean @ turn(rng.uniform(-0.7, 0.7) - hinge) @ move(-half, -half)
    back = np.linalg.inv(forward)
    seen = card.transform(
        (2 * reach,) * 2, Image.Transform.PERSPECTIVE, (back / back[2, 2]).ravel()[:8], Image.Resampling.BILINEAR
    )
    scene.paste(seen, [part - reach for part in centre], seen)


@cache
def grain():
    return np.random.default_rng(0).standard_normal((600, 600 * 3), np.float32)


def photograph(scene, rng):
    width, height = scene.size
    pixels = np.asarray(scene.filter(ImageFilter.BoxBlur(rng.choice([0, 0.5, 0.8, 1.2, 1.8]))), np.float32)
    exposure = rng.choice([rng.uniform(0.3, 0.55), rng.uniform(0.7, 1.1), rng.uniform(0.7, 1.1)])
    across = 1 + rng.uniform(-0.25, 0.25) * np.linspace(-1, 1, width)
    down = 1 + rng.uniform(-0.2, 0.2) * np.linspace(-1, 1, height, dtype=np.float32)
    pixels = pixels.reshape(height, -1) * np.outer(exposure * across, rng.choice(LAMPS)).astype(np.float32).ravel()
    pixels *= down[:, None]
    top, left = rng.randrange(100), rng.randrange(100)
    pixels += rng.uniform(1, 12) * grain()[top : top + height, left : left + 3 * width] + rng.uniform(0, 12)
    file = io.BytesIO()
    frame = Image.fromarray(pixels.clip(0, 255).astype(np.uint8).reshape(height, width, 3))
    frame.save(file, "JPEG", quality=rng.randint(35, 92))
    return file.getvalue()
