"""Degrades a drawn image as a camera, a video encoder or a chat app would."""

import cv2
import numpy as np

from bot.pixels import Pixels
from bot.vision.geometry import Homography, resize_image
from scripts.training.drawing.canvas import Canvas
from scripts.training.drawing.colours import choose_colour

_BAYER_MATRIX = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.float32) / 16


def capture_image(canvas: Canvas, is_photo: bool, min_letter_height: float) -> tuple[Pixels, Homography]:
    """Return a degraded copy of the canvas, and the transform from the canvas to it."""
    rng = canvas.rng
    width, height = canvas.image.size
    min_scale = min(0.75, max(0.14, 6.5 / min_letter_height))  # Letters stay legible.
    scale = canvas.sample_log_uniform(min_scale, 0.75) if canvas.occurs(0.35) else 0.75
    size = round(width * scale), round(height * scale)
    image = resize_image(np.asarray(canvas.image), size)
    matrix = np.diag([size[0] / width, size[1] / height, 1])
    if is_photo:
        perspective = _choose_perspective(canvas, size)
        image = cv2.warpPerspective(image, perspective, size, borderValue=choose_colour(rng))
        matrix = perspective @ matrix
        image = _apply_lighting(canvas, image)
    if canvas.occurs(0.6 if is_photo else 0.12):
        max_sigma_px = min(2.5, 0.3 + min_letter_height * scale / 16)
        image = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.3, max_sigma_px))
    if canvas.occurs(0.07):
        image = cv2.convertScaleAbs(
            image, alpha=(gain := rng.uniform(0.2, 0.7)), beta=255 * (1 - gain) * rng.choice((0, 0, 0.5, 1))
        )
    if canvas.occurs(0.7 if is_photo else 0.05):
        grain = canvas.noise.integers(0, rng.randint(4, 24), image.shape, np.uint8)
        image = cv2.add(image, grain)
    if canvas.occurs(0.25 if is_photo else 0.03):
        image = _sharpen_image(image, rng.uniform(0.8, 2), rng.uniform(0.4, 1.5))
    if canvas.occurs(0.05):
        image = _dither_image(image, rng.choice((20, 36, 51)))
    elif canvas.occurs(0.47):
        _, encoded = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(30, 92)])
        image = cv2.imdecode(encoded, cv2.IMREAD_COLOR)
    return image, Homography(matrix)


def _sharpen_image(image: Pixels, sigma_px: float, amount: float) -> Pixels:
    """Apply an unsharp mask, as a webcam does. It leaves a halo along each edge."""
    return cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (0, 0), sigma_px), -amount, 0)


def _dither_image(image: Pixels, level_step: int) -> Pixels:
    """Quantize each channel to multiples of `level_step` with ordered dithering, as a GIF encoder does."""
    rows, cols = np.indices(image.shape[:2], sparse=True)
    thresholds = _BAYER_MATRIX[rows % len(_BAYER_MATRIX), cols % len(_BAYER_MATRIX), np.newaxis]
    return (np.floor(image / np.float32(level_step) + thresholds) * level_step).clip(0, 255).astype(np.uint8)


def _choose_perspective(canvas: Canvas, size: tuple[int, int]) -> np.ndarray:
    rng = canvas.rng
    width, height = size
    strength = rng.random()
    degrees = max(-28, min(28, rng.gauss(0, 14 * strength)))
    rotation = cv2.getRotationMatrix2D((0, 0), degrees, rng.uniform(0.85, 1.05) - abs(degrees) / 120)
    foreshortening = np.diag([1 - 0.15 * strength * rng.random(), 1 - 0.3 * strength * rng.random(), 1])
    keystone = [rng.gauss(0, 0.13 * strength) / width, rng.gauss(0, 0.22 * strength) / height, 1]
    to_centre = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    return np.linalg.inv(to_centre) @ foreshortening @ np.vstack([rotation, keystone]) @ to_centre


def _apply_lighting(canvas: Canvas, image: Pixels) -> Pixels:
    """Uneven light, a colour cast, and under- or overexposure."""
    rng = canvas.rng
    knot_count = rng.choice((2, 3, 6))
    gains = canvas.noise.uniform(1 - rng.uniform(0.1, 0.55), 1, (knot_count, knot_count, 1))
    gains = gains * canvas.noise.uniform(0.8, 1, 3)
    gain_map = cv2.resize((255 * gains).astype(np.uint8), image.shape[1::-1])
    return cv2.multiply(image, gain_map, scale=rng.uniform(0.8, 1.6) / 255)
