"""Takes photos and videos into an album. The album is saved after each picture, so an interruption costs one."""

import io
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path, PurePosixPath

from PIL import Image

from companion.errors import BadInput
from companion.files.capture import taken_at
from companion.files.pictures import clean_jpeg, picture_kind
from companion.host.digitising.ordering import arranged
from companion.host.digitising.progress import Progress
from companion.host.digitising.sources import SourceFile
from companion.store.album import MOST_PICTURES, Album, Picture, Video, digest
from companion.store.album_folder import AlbumFolder, sha256_of
from companion.vision.past.rests import rests
from companion.vision.past.video import describe_video
from companion.vision.teach.pixels import encoded

PREVIEW_PX, THUMBNAIL_PX = 2000, 360


def gather(folder: AlbumFolder, files: Sequence[SourceFile], progress: Progress) -> Album:
    """A file that the album has already is passed over, and a video goes on from its last frame."""
    stills = {_stem(one) for one in files if _is_still(one.path)}
    for done, file in enumerate(files):
        progress("Gathering the pictures", done / len(files))
        album = folder.album()
        try:
            album = _taken_in(folder, album, file, _stem(file) in stills)
            album = album.but(skipped={name: why for name, why in album.skipped.items() if name != file.name})
        except BadInput as error:
            album = album.but(skipped=album.skipped | {file.name: str(error).replace(str(file.path), file.name)})
        folder.save(album)
    for video in folder.album().videos:
        if not video.whole:
            _go_through(folder, video, progress)
    return folder.album()


def _taken_in(folder: AlbumFolder, album: Album, file: SourceFile, has_a_still: bool) -> Album:
    sha256 = sha256_of(file.path, file.name)
    picture_id = digest(PurePosixPath(file.name).name, sha256)
    if picture_id in {one.id for one in album.pictures} or sha256 in {one.sha256 for one in album.videos}:
        return album
    if _is_video(file.path):
        if has_a_still:
            raise BadInput(f"{file.name} is the moving part of a live photo. To read it too, give it by itself.")
        video = Video(name=file.name, sha256=sha256, file=folder.keep_original(file.path, file.name, sha256))
        return album.but(videos=(*album.videos, video))
    _preview(folder, picture_id, file.path)
    kept = folder.keep_original(file.path, file.name, sha256)
    return _with(album, Picture(id=picture_id, name=file.name, sha256=sha256, file=kept, taken=taken_at(file.path)))


def _go_through(folder: AlbumFolder, video: Video, progress: Progress) -> None:
    album, path = folder.album(), folder.path / video.file
    last_s = max((one.at_s or 0 for one in album.pictures if one.sha256 == video.sha256), default=None)
    try:
        began = describe_video(path).taken
        for rest in rests(path, last_s, partial(progress, f"Watching {video.name}")):
            picture_id, length = digest(video.sha256, rest.at_s), timedelta(seconds=round(rest.at_s))
            file = folder.put(f"frames/{picture_id}.jpg", encoded(rest.frame, "jpeg"))
            _preview(folder, picture_id, folder.path / file)
            frame = Picture(id=picture_id, name=f"{video.name} at {length}", sha256=video.sha256, file=file)
            taken = began and began.replace(tzinfo=None) + length
            album = folder.save(_with(album, frame.but(at_s=rest.at_s, taken=taken)))
        if not any(one.sha256 == video.sha256 for one in album.pictures):
            raise BadInput(f"In {video.name} the table never comes to rest. Save stills from it, and give those.")
    except BadInput as error:
        reason = str(error).replace(str(path), video.name).replace(path.name, video.name)
        album = album.but(skipped=album.skipped | {video.name: reason})
    folder.save(album.but(videos=tuple(one.but(whole=True) if one == video else one for one in album.videos)))


def _with(album: Album, picture: Picture) -> Album:
    if len(album.pictures) >= MOST_PICTURES:
        raise BadInput(f"A game takes {MOST_PICTURES:,} pictures, and {picture.name} is one more. Start another.")
    pictures = [*album.pictures, picture]
    return album.but(pictures=tuple(pictures if album.arranged else arranged(pictures)))


def _preview(folder: AlbumFolder, picture_id: str, path: Path) -> None:
    jpeg, _ = clean_jpeg(path, PREVIEW_PX)
    small = io.BytesIO()
    with Image.open(io.BytesIO(jpeg)) as image:
        image.thumbnail((THUMBNAIL_PX, THUMBNAIL_PX))
        image.save(small, "JPEG")
    folder.put(f"previews/{picture_id}.jpg", jpeg)
    folder.put(f"thumbnails/{picture_id}.jpg", small.getvalue())


def _stem(file: SourceFile) -> str:
    return file.name.rpartition(".")[0].casefold() or file.name


def _is_still(path: Path) -> bool:
    try:
        picture_kind(path)
    except BadInput:
        return False
    return True


def _is_video(path: Path) -> bool:
    try:
        return not _is_still(path) and bool(describe_video(path))
    except BadInput:
        return False
