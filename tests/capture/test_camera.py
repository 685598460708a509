import sys
import threading
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from ai_maze.capture import camera
from ai_maze.capture.camera import Camera, Fault, Frame, is_blank, why_closed
from tests.capture.webcam import plug_in
from tests.desktop import wait_for


@pytest.fixture
def webcam(monkeypatch):
    device = plug_in(monkeypatch)
    yield device
    device.answers.set()


def ramp(level, size=(64, 48)):
    """A picture whose left half is at `level`, and whose right half is white."""
    picture = np.full((size[1], size[0], 3), 255, np.uint8)
    picture[:, : size[0] // 2] = level
    return picture


def levels(feed, count):
    return [round(next(feed)[5, 5, 0] / 50) * 50 for _ in range(count)]


@pytest.fixture
def opened():
    cameras = []
    yield lambda source=None: cameras.append(Camera(source)) or cameras[-1]
    for each in cameras:
        each.close()


@pytest.fixture
def hurried():
    stop = threading.Event()
    stop.set()
    return stop


def test_a_folder_loops_in_name_order_past_what_is_no_picture(tmp_path, hurried):
    for name, level in (("b.PNG", 100), ("a.jpg", 50), ("ç.png", 150)):
        (tmp_path / name).write_bytes(cv2.imencode(".png", ramp(level))[1].tobytes())
    (tmp_path / "aa.jpg").write_text("not a picture")
    assert levels(camera.photos(tmp_path, hurried), 5) == [50, 100, 150, 50, 100]


def test_a_video_loops(tmp_path, hurried):
    path = tmp_path / "clip.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, (64, 48))
    for level in (50, 100, 150):
        writer.write(ramp(level))
    writer.release()
    assert levels(camera.video(path, hurried), 5) == [50, 100, 150, 50, 100]


@pytest.mark.parametrize("name", ["", "missing.mp4", "notes.mp4"])
def test_a_source_without_pictures_says_so(tmp_path, opened, name):
    (tmp_path / "notes.mp4").write_text("hello")
    source = opened(str(tmp_path / name))
    wait_for(lambda: source.fault not in (None, Fault.SLOW), "a lasting fault")
    assert source.fault is Fault.NO_PICTURES


def test_large_frames_are_scaled_down_and_closing_releases_the_device(webcam, opened):
    webcam.pictures = [ramp(0, (1920, 1080))]
    source = opened()
    first = source.wait(None, 30)
    assert first.pixels.shape == (360, 640, 3)
    assert source.wait(first, 30).time > first.time
    assert (source.fault, webcam.users) == (None, 1)
    source.close()
    wait_for(lambda: webcam.users == 0, "the release")


def test_the_preview_is_mirrored_and_keeps_its_shape(window):
    picture = ramp((255, 0, 0))  # blue at the left
    preview = Frame(picture, 0).mirrored((200, 300))
    assert preview.get_size() == (200, 150)
    assert (preview.get_at((5, 5))[:3], preview.get_at((195, 5))[:3]) == ((255,) * 3, (0, 0, 255))


def test_a_webcam_that_opens_but_sends_nothing_is_busy(webcam, opened):
    source = opened()
    assert wait_for(lambda: source.fault, "a fault") is Fault.BUSY
    assert webcam.users == 0


def test_a_back_end_that_opens_but_sends_nothing_gives_way_to_the_next(webcam, monkeypatch):
    monkeypatch.setattr(camera, "sys", SimpleNamespace(platform="win32"))
    webcam.pictures, webcam.silent_backends = [ramp(100)], {cv2.CAP_MSMF}
    feed = camera.webcam(0)
    assert levels(feed, 2) == [100, 100]
    assert webcam.users == 1


def test_a_webcam_that_stops_sending_was_unplugged(webcam, opened):
    webcam.pictures = [ramp(0)]
    source = opened()
    source.wait(None, 30)
    webcam.pictures = []
    assert wait_for(lambda: source.fault, "a fault") is Fault.UNPLUGGED


def test_a_slow_webcam_and_then_a_black_one_recover(webcam, opened, monkeypatch):
    monkeypatch.setattr(camera, "SLOW_AFTER", 0.05)
    webcam.answers.clear()
    webcam.pictures = [np.zeros((48, 64, 3), np.uint8)]
    source = opened()
    assert wait_for(lambda: source.fault, "a fault") is Fault.SLOW
    webcam.answers.set()
    wait_for(lambda: source.fault is Fault.BLACK, "black")
    webcam.pictures = [ramp(0)]
    wait_for(lambda: source.fault is None, "a picture")


def test_noise_and_flat_colour_are_blank_but_a_dark_room_is_not():
    noise = np.random.default_rng(0).integers(0, 12, (480, 640, 3), np.uint8)
    assert is_blank(noise)
    assert is_blank(np.full((480, 640, 3), (0, 135, 0), np.uint8))
    assert not is_blank(noise + ramp(0, (640, 480)) // 25)


def test_the_device_file_tells_absent_from_busy_and_denied(tmp_path, monkeypatch):
    device = tmp_path / "video1"
    assert why_closed(device, first=False) is Fault.ABSENT
    device.touch()
    assert why_closed(device, first=False) is Fault.BUSY
    monkeypatch.setattr(camera.os, "access", lambda *_: False)
    assert why_closed(device, first=False) is Fault.DENIED


def test_without_opencv_that_is_the_fault(monkeypatch, opened):
    monkeypatch.setitem(sys.modules, "cv2", None)
    source = opened()
    assert wait_for(lambda: source.fault, "a fault") is Fault.NO_OPENCV
