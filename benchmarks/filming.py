"""Film pictures of a table as a camera would: with an arm between them, noise, flicker and shake."""

from collections.abc import Iterable, Iterator

import av
import cv2
import numpy as np

SKIN_BGR, SLEEVE_BGR = (125, 155, 210), (80, 60, 50)


def with_arm(picture, reach, towards=(0.5, 0.35)):
    """From the bottom edge; at a reach of 1 the hand is at `towards`, given in shares of the picture."""
    size = np.array(picture.shape[1::-1])
    shoulder = size * (towards[0] + 0.1, 1.15)
    hand = shoulder + reach * (size * towards - shoulder)
    width = int(size.max() / 16)
    shade = np.zeros(size[::-1] // 8, np.uint8)
    cv2.line(shade, (shoulder / 8 + 4).astype(int), (hand / 8 + 4).astype(int), 70, width // 7)
    shade = cv2.resize(255 - cv2.GaussianBlur(shade, (0, 0), 3), size)
    shown = cv2.multiply(picture, cv2.merge([shade] * 3), scale=1 / 255)
    cv2.line(shown, shoulder.astype(int), hand.astype(int), SKIN_BGR, width, cv2.LINE_AA)
    cv2.line(shown, shoulder.astype(int), ((shoulder + hand) / 2).astype(int), SLEEVE_BGR, int(1.3 * width))
    for across in -0.4, -0.1, 0.2, 0.5:
        cv2.line(shown, hand.astype(int), (hand + width * np.array([across, -1.1])).astype(int), SKIN_BGR, width // 5)
    return shown


def played(tables, rest_frames, move_frames, pause_frames=0) -> Iterator[np.ndarray]:
    """Each table rests, and is changed for the next while an arm is out, which may pause there."""
    last = None
    for number, table in enumerate(tables):
        if last is not None:
            towards = 0.25 + 0.17 * (number % 4), 0.3
            reaches = np.linspace(0.25, 1, move_frames // 2)
            yield from (with_arm(last, reach, towards) for reach in reaches)
            yield from [with_arm(last, 1, towards)] * pause_frames
            yield from (with_arm(table, reach, towards) for reach in reaches[::-1])
        yield from [table] * rest_frames
        last = table


def spoiled(frames: Iterable[np.ndarray], shake_px=0.0, flicker=0.08, noise=3.0) -> Iterator[np.ndarray]:
    chance, drift, grain = np.random.default_rng(0), np.zeros(3), None
    for frame in frames:
        height, width = frame.shape[:2]
        if grain is None:
            grain = (noise * chance.standard_normal((height + 64, width + 64, 3), np.float32)).round().astype(np.int8)
        if shake_px:
            drift = 0.95 * drift + 0.3 * shake_px * chance.standard_normal(3)
            motion = cv2.getRotationMatrix2D((width / 2, height / 2), 60 * drift[2] / width, 1.03)
            motion[:, 2] += drift[:2]
            frame = cv2.warpAffine(frame, motion, (width, height), borderMode=cv2.BORDER_REPLICATE)
        top, left = chance.integers(64, size=2)
        lit = cv2.convertScaleAbs(frame, alpha=1 + chance.uniform(-flicker, flicker))
        yield cv2.add(lit, grain[top : top + height, left : left + width], dtype=cv2.CV_8U)


def film(path, frames, fps, codec="libx264", rotation_deg=0, **options):
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, fps, {name: str(value) for name, value in options.items()})
        if rotation_deg:
            stream.set_display_rotation(rotation_deg)
        for number, frame in enumerate(frames):
            if not number:
                stream.height, stream.width = frame.shape[:2]
            planes = av.VideoFrame.from_ndarray(cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420), "yuv420p")
            container.mux(stream.encode(planes))
        container.mux(stream.encode())
    return path


def looped(clip, path, times):
    """The same packets over again, which costs no encoding."""
    with av.open(str(path), "w") as longer:
        for turn in range(times):
            with av.open(str(clip)) as source:
                stream = source.streams.video[0]
                copy = longer.streams.video[0] if turn else longer.add_stream_from_template(stream)
                for packet in source.demux(stream):
                    if packet.size:
                        packet.pts += turn * stream.duration
                        packet.dts += turn * stream.duration
                        packet.stream = copy
                        longer.mux(packet)
    return path
