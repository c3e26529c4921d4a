"""The GPU back end, on a real OpenGL: Mesa's llvmpipe, where the machine has no GPU."""

import json
from pathlib import Path

import numpy as np
import pytest
from desktops import on_both_desktops
from PIL import Image, ImageFilter, ImageOps

from ecs_game.scenes import DEMOS

SCRIPT = Path(__file__).parents[2] / "fixtures" / "both_backends.py"
EVERY_DEMO = ["menu", *(demo.__name__.lower() for demo in DEMOS)]

# The tolerances, of 255 in the channel that differs most: the mean over the frame, and the greatest after a blur of
# 3 pixels, since edges may lie a pixel apart. A larger frame of the GPU is first shrunk to the scene's size.
AT_OWN_SIZE = (1.5, 75)  # white on black that is one pixel off both ways gives 68
AT_ANY_SIZE = (6, 90)

PROBE = """
import json
from pathlib import Path

from ecs_game import Canvas, Input, Scene, Stage, Window
from ecs_game.components import Label, Position, Renderable
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.canvas import drawing_of
from ecs_game.systems import render

OWN_CODE
seen = {"presses": 0, "paints": False}


def listen(world, dt):
    controls = world.resource(Input)
    seen["presses"] += controls.just_pressed("fire")
    seen["pointer"] = [round(part) for part in controls.pointer]
    seen["paints"] |= controls.just_pressed("paint")
    if controls.just_pressed("reset"):
        pygame.event.post(pygame.event.Event(pygame.RENDER_DEVICE_RESET))
    if controls.just_pressed("quit_pygame"):
        pygame.quit()
    seen["breaks"] = seen.get("breaks") or controls.just_pressed("break")


def take_notes(world, dt):
    canvas = world.resource(Canvas)
    if seen["paints"]:
        pygame.draw.rect(canvas.surface, "lime", (0, 0, 20, 20))
    device = getattr(drawing_of(canvas).backend, "device", None)
    if device and seen.get("breaks"):
        device.new_texture(10**6, 10**6, False)
    notes = {**seen, "gpu": device and list(device.area), "focused": pygame.key.get_focused()}
    Path("draft.json").write_text(json.dumps(notes))
    Path("draft.json").replace("notes.json")


class Probe(Scene):
    window = Window(size=(200, 150), background="blue", **OPTIONS)

    def setup(self, world):
        pygame.Surface((1, 1)).convert_alpha()
        world.add_resource(Input({"fire": "space", "paint": "p", "reset": "r", "break": "b", "quit_pygame": "q"}))
        world.spawn(Position(100, 75), Renderable("red", radius=50))
        world.add_system(listen)
        world.add_system(render, stage=Stage.DRAW)
        world.add_system(take_notes, stage=Stage.DRAW)
"""
RED, LIME = (255, 0, 0), (0, 255, 0)
WIGGLE = ("mousemove", 1279, 719, "mousemove", 0, 0, "mousemove", 400, 120)


def play_probe(desktop, *flags, own_code="", **window):
    (desktop.folder / "probe.py").write_text(PROBE.replace("OPTIONS", ascii(window)).replace("OWN_CODE", own_code))
    started = desktop.play("run", "probe.py", "--json", *flags)
    desktop.expect(focused=True)
    return started


def counts(desktop):
    """How many pixels of the screen have each colour."""
    return {color: count for count, color in desktop.screenshot().getcolors(2**24)}


def blended(desktop):
    """The pixels between the red disc and the blue round it, once the disc shows."""
    found = desktop.until(lambda: (found := counts(desktop)).get(RED, 0) > 5000 and found)
    return sum(count for (red, green, blue), count in found.items() if green == 0 and 30 < red < 225 and blue > 30)


def pictures(desktop, *names):
    """For each name, the frame of the GPU and that of software."""
    assert desktop.run_script(SCRIPT, *names).wait(120) == 0
    return {name: [Image.open(desktop.folder / f"{name}.{way}.bmp") for way in ("gpu", "software")] for name in names}


def assert_alike(frames):
    for name, (gpu, software) in frames.items():
        pair = gpu.resize(software.size, Image.Resampling.BOX), software
        blurred = [ImageOps.expand(picture, 3).filter(ImageFilter.BoxBlur(3)) for picture in pair]
        sharp, local = (np.abs(np.asarray(a, int) - np.asarray(b, int)).max(axis=2) for a, b in (pair, blurred))
        assert len(software.getcolors(2**24)) > 2, f"{name} shows nothing"
        most_mean, most_local = AT_OWN_SIZE if gpu.size == software.size else AT_ANY_SIZE
        assert (sharp.mean() <= most_mean, local.max() <= most_local) == (True, True), (name, sharp.mean(), local.max())


def test_every_demo_looks_alike_on_both_back_ends(desktop):
    assert_alike(pictures(desktop, *EVERY_DEMO, *(f"{name}@1280x720" for name in EVERY_DEMO)))


@on_both_desktops
def test_every_kind_of_look_and_what_is_too_large_for_a_texture(desktop):
    assert_alike(
        pictures(desktop, "looks", "cramped", "zoomed@900x675", "zooming@900x675", "pixelart@960x720", "giants")
    )


def test_blocks_that_touch_leave_no_gap_at_any_scale(desktop):
    names = [f"{wall}@{width}x{width * 3 // 4}" for wall in ("wall", "pixelwall") for width in (148, 372, 732)]
    for name, (gpu, _) in pictures(desktop, *names).items():
        assert min(darkest for darkest, _ in gpu.getextrema()) >= 250, name


def test_pixel_art_at_a_whole_scale_is_the_software_frame_enlarged(desktop):
    [(gpu, software)] = pictures(desktop, "sprites@600x450").values()
    assert gpu.tobytes() == software.resize(gpu.size, Image.Resampling.NEAREST).tobytes()


@on_both_desktops
def test_a_large_window_is_sharp_and_is_played(desktop):
    desktop.manage_windows()
    game, _ = play_probe(desktop, "--backend", "gpu")
    desktop.expect(gpu=[0, 0, 200, 150])
    desktop.xdotool("key", "F11")
    desktop.expect(gpu=[160, 0, 960, 720])
    desktop.until(lambda: counts(desktop).get(RED, 0) > 170_000)
    assert blended(desktop) < 1.5 * 1508, "the edge of the disc, 1508 pixels long, is one pixel wide"
    desktop.until(lambda: desktop.xdotool(*WIGGLE) or desktop.notes()["pointer"] == [50, 25])
    desktop.xdotool("key", "F3")
    desktop.until(lambda: len(counts(desktop)) > 200)
    desktop.xdotool("key", "F11")
    desktop.expect(gpu=[0, 0, 200, 150], focused=True)
    desktop.xdotool("key", "space")
    desktop.expect(presses=1)
    game.terminate()
    assert json.loads(game.stdout.read())["scene"] == "probe"


def test_whole_scaling_the_close_button_and_the_screenshot(desktop):
    desktop.manage_windows()
    game, _ = play_probe(desktop, "--size", "700x500", "--screenshot", "last.png", backend="gpu", scaling="whole")
    desktop.expect(gpu=[50, 25, 600, 450])
    desktop.xdotool("key", "alt+F4")
    assert game.wait(30) == 0
    assert Image.open(desktop.folder / "last.png").getpixel((100, 75)) == RED


@pytest.mark.parametrize("desktop", ["wayland"], indirect=True)
def test_a_hidpi_screen_gets_all_its_pixels(desktop):
    desktop.scale = 2
    play_probe(desktop, backend="gpu")
    desktop.expect(gpu=[0, 0, 400, 300])
    assert blended(desktop) < 1.5 * 628
    desktop.xdotool("key", "F11")
    desktop.expect(gpu=[160, 0, 960, 720])
    desktop.until(lambda: desktop.xdotool(*WIGGLE) or desktop.notes()["pointer"] == [50, 25])


@on_both_desktops
def test_a_game_that_takes_the_surface_is_drawn_in_software_from_then_on(desktop):
    play_probe(desktop, "--size", "400x300", backend="gpu", smooth=False)
    desktop.expect(gpu=[0, 0, 400, 300])
    desktop.xdotool("key", "p")
    desktop.expect(gpu=None)
    desktop.until(lambda: counts(desktop).get(LIME) == 40 * 40 and counts(desktop)[RED] > 30_000)


@on_both_desktops
@pytest.mark.parametrize(("key", "cause"), [("r", "(the graphics driver was reset)"), ("b", "(Texture dimensions")])
def test_a_game_goes_on_in_software_when_the_device_is_lost(desktop, capfd, key, cause):
    desktop.manage_windows()
    play_probe(desktop, "--size", "400x300", backend="gpu")
    desktop.xdotool("key", key)
    desktop.expect(gpu=None, focused=True)
    desktop.until(lambda: 30_000 < counts(desktop).get(RED, 0) < 32_000)
    desktop.xdotool("key", "space")
    desktop.expect(presses=1)
    assert f"The GPU has failed {cause}" in capfd.readouterr().err


def test_a_game_starts_in_software_when_the_gpu_cannot(desktop, capfd):
    desktop.environment |= {
        "SDL_OPENGL_LIBRARY": "/none",
        "SDL_VIDEO_GL_DRIVER": "/none",
        "SDL_VIDEO_EGL_DRIVER": "/none",
    }
    play_probe(desktop, "--backend", "gpu")
    desktop.expect(gpu=None)
    assert blended(desktop)
    assert "so the game is drawn in software" in capfd.readouterr().err


AS_IF_LISTED = "from ecs_game.runtime.window import display, outputs\ndisplay.may_have_gpu = lambda: True\n"
AS_IF_HARDWARE = AS_IF_LISTED + "outputs.is_emulated = lambda: False\n"


@pytest.mark.parametrize(
    ("own_code", "flags", "is_on_gpu"),
    [
        (AS_IF_LISTED, [], False),
        (AS_IF_HARDWARE, [], True),
        (AS_IF_HARDWARE, ["--backend", "software"], False),
        (AS_IF_HARDWARE + "def name(): pygame.display.set_caption('Mine')", [], False),
    ],
    ids=["emulated", "hardware", "flag", "uses pygame's window"],
)
def test_the_gpu_is_chosen_only_where_it_is_real(desktop, capfd, own_code, flags, is_on_gpu):
    desktop.environment["LIBGL_ALWAYS_SOFTWARE"] = "1"
    play_probe(desktop, *flags, own_code=own_code)
    assert bool(desktop.notes()["gpu"]) == is_on_gpu
    assert "GPU" not in capfd.readouterr().err


def test_quitting_pygame_in_a_system_is_an_error_and_no_crash(desktop):
    game, _ = play_probe(desktop, backend="gpu")
    desktop.xdotool("key", "q")
    assert game.wait(30) == 1
