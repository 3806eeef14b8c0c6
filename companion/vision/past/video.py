"""A video file, read as sparsely as will do: decoding is most of the work."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter
from av.video.stream import VideoStream
from numpy.typing import NDArray

from companion.errors import BadInput

MOST_PIXELS = 8192 * 4320
# FFmpeg also reads playlists, which would have it open other files and addresses.
_OPTIONS = {"format_whitelist": "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,dv", "protocol_whitelist": "file"}
_STILLS = ("mif1", "heic", "heix", "avif")
_TIME_TAGS = ("com.apple.quicktime.creationdate", "creation_time")
_FIRST_TRUE_YEAR = 1980
_USUAL_FPS = 25
_ROUNDING_S = 1e-4
_MISSING_S = 3
_RUN_UP_S = 15
"""Some containers seek to any frame, and pictures are then wrong until the next key frame."""


@dataclass(frozen=True)
class VideoFacts:
    length_s: float
    """Zero if the file does not say."""
    taken: datetime | None


@dataclass(frozen=True)
class Sample:
    at_s: float
    lasts_s: float
    share: float
    """Of the video, up to here."""
    _frame: av.VideoFrame
    _scaler: VideoReformatter
    _pixel_width: float

    def picture(self, longest_px: int | None = None) -> NDArray[np.uint8]:
        """Upright, in BGR, with square pixels."""
        size = np.array([self._frame.width * self._pixel_width, self._frame.height])
        width, height = np.maximum(1, np.round(size * (longest_px / size.max() if longest_px else 1))).astype(int)
        how = "AREA" if longest_px else "BICUBIC"
        scaled = self._scaler.reformat(self._frame, int(width), int(height), "bgr24", interpolation=how)
        return np.ascontiguousarray(np.rot90(scaled.to_ndarray(), round(self._frame.rotation / 90)), np.uint8)


def describe_video(path: Path) -> VideoFacts:
    with _opened(path) as (container, stream):
        taken = None
        for tag in _TIME_TAGS:
            with suppress(KeyError, ValueError):
                stated = datetime.fromisoformat(container.metadata[tag])
                taken = taken or (stated if stated.year >= _FIRST_TRUE_YEAR else None)
        return VideoFacts(_length_s(container, stream), taken)


def samples(path: Path, from_s: float, step_s: float, widest_step_s: float) -> Iterator[Sample]:
    """A frame for each step; or only the key frames, where they are no further apart than the widest step."""
    with _opened(path) as (container, stream):
        tick_s, first = float(stream.time_base or 1), stream.start_time or 0
        length_s, scaler, pixel_width = _length_s(container, stream), VideoReformatter(), stream.sample_aspect_ratio
        if from_s:
            container.seek(first + int(max(0, from_s - _RUN_UP_S) / tick_s), stream=stream)
        fps = float(stream.guessed_rate or _USUAL_FPS)
        stream.thread_type = "AUTO"
        if fps * step_s >= 8:
            stream.codec_context.skip_frame = "NONREF"
        at_s, last_step, faults = 0.0, -1.0, list[av.FFmpegError]()
        for frame in _frames(_needed(container.demux(stream), widest_step_s * fps), faults):
            at_s = at_s + 1 / fps if frame.pts is None else (frame.pts - first) * tick_s
            if at_s >= from_s - _ROUNDING_S and (step := (at_s + _ROUNDING_S) // step_s) != last_step:
                last_step = step
                share = min(1, max(0, at_s / length_s)) if length_s else 0
                yield Sample(at_s, 1 / fps, share, frame, scaler, float(pixel_width or 1))
        if faults or at_s < length_s - _MISSING_S - 2 / fps or (last_step < 0 and not from_s):
            raise BadInput(
                f"{path.name} is damaged or cut short, and was read as well as may be, up to "
                f"{int(at_s) // 60}:{int(at_s) % 60:02}. Copy it again, if there is more."
            )


def _needed(packets: Iterator["av.Packet[Any]"], most_left_out: float) -> Iterator["av.Packet[Any]"]:
    """What follows a key frame is held back, until it is clear that the next one is not coming soon."""
    held: list[av.Packet[Any]] = []
    since_key = 0
    for packet in packets:
        since_key = 0 if packet.is_keyframe else since_key + 1
        held = [*held, packet] if since_key else [packet]
        if not since_key or since_key > most_left_out or not packet.size:
            yield from held
            held = []


def _frames(packets: Iterator["av.Packet[Any]"], faults: list[av.FFmpegError]) -> Iterator[av.VideoFrame]:
    try:
        for packet in packets:
            try:
                yield from (frame for frame in packet.decode() if isinstance(frame, av.VideoFrame))
            except av.FFmpegError as fault:
                faults[:] = [fault]
    except av.FFmpegError as fault:
        faults[:] = [fault]


def _length_s(container: InputContainer, stream: VideoStream) -> float:
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return (container.duration or 0) / av.time_base


@contextmanager
def _opened(path: Path) -> Iterator[tuple[InputContainer, VideoStream]]:
    no_video = BadInput(
        f"Cannot read {path.name}: it is not a video, or it is damaged. Use an MP4, MOV, MKV or AVI file."
    )
    if not path.is_file():
        raise BadInput(f"There is no video at {path}. Check the path.")
    try:
        container = av.open(f"file:{path.absolute()}", container_options=_OPTIONS, metadata_errors="ignore")
    except av.FFmpegError:
        raise no_video from None
    with container:
        stream = container.streams.best("video")
        if not isinstance(stream, VideoStream) or container.metadata.get("major_brand") in _STILLS:
            raise no_video
        if not stream.codec_context or stream.disposition & av.stream.Disposition.attached_pic:
            raise no_video
        if stream.width * stream.height > MOST_PIXELS:
            raise BadInput(f"Cannot read {path.name}: its frames are larger than 8K. Save a smaller copy.")
        yield container, stream
