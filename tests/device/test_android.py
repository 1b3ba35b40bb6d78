import pytest

from bot.device import android
from bot.device.display import parse_logical_id, parse_viewport, upright_viewport
from bot.device.listing import choose_serial, explain_connect_failure, parse_devices
from bot.errors import DeviceError


@pytest.mark.parametrize(
    ("frame", "point", "touch"),
    [
        ((1440, 3200), (720, 3200), (540, 2400)),  # The panel's pixels, before Android 11.
        ((3200, 1440), (3200, 720), (2400, 540)),
        ((1080, 2400), (500, 900), (500, 900)),
        ((2400, 1080), (900, 500), (900, 500)),
    ],
)
def test_touches_follow_a_size_override(frame, point, touch):
    size = android.parse_display_size("Physical size: 1440x3200\r\nOverride size: 1080x2400\r\n")
    assert size.to_touch(point, frame) == touch


def test_an_unknown_size_leaves_points_alone():
    assert android.parse_display_size("wm: not found").to_touch((5, 6), (100, 200)) == (5, 6)


def test_api_level_after_a_linker_warning():
    assert android.parse_api_level("WARNING: linker: libdvm.so has text relocations\n22") == 22
    assert android.parse_api_level("") is None


@pytest.mark.parametrize(
    ("title", "package"),
    [
        ("com.example.mail/com.example.mail.Inbox", "com.example.mail"),
        ("AtchDlg:com.example.game/com.example.game.Main", "com.example.game"),
        ("PopupWindow:abc123", "com.example.game"),
        ("com.example.game", "com.example.game"),
        ("com.example.overlay", None),
        ("NotificationShade", None),
        ("Application Error: com.example.game", None),
        ("Select input method", None),
    ],
)
def test_the_foreground_package_by_the_focused_windows_title(title, package):
    dump = f"""
      mCurrentFocus=null
      mFocusedApp=ActivityRecord{{5e u0 com.android.launcher3/.Home t2}}
      mCurrentFocus=Window{{a3c9 u10 {title}}}
      mFocusedApp=ActivityRecord{{7d u10 com.example.game/.Main t8}}"""
    assert android.parse_foreground_package(dump) == package


def test_the_shade_hides_an_app_on_another_display_too():
    dump = """
      Display: mDisplayId=2 rootTasks=1
      mCurrentFocus=Window{1f u0 com.example.game/.Main}
      Display: mDisplayId=0 rootTasks=1
      mCurrentFocus=Window{a3 u0 NotificationShade}"""
    assert android.parse_foreground_package(dump, 0) is None


@pytest.mark.parametrize("output", ["", "Physical size: 360x720", "Physical density: 0"])
def test_an_unknown_density(output):
    assert android.parse_density(output) is None


def test_foreground_package_of_a_chosen_display():
    dump = """
      Display: mDisplayId=21 rootTasks=1
      mCurrentFocus=Window{1f u0 com.example.mail/.Main}
      Display: mDisplayId=2 rootTasks=1
      mCurrentFocus=Window{a3 u0 com.example.game/.Main}"""
    assert android.parse_foreground_package(dump, 2) == "com.example.game"


VIEWPORTS = """
  Viewport INTERNAL: displayId=-1, uniqueId=, port=<none>, orientation=0, logicalFrame=[0, 0, 0, 0], \
physicalFrame=[0, 0, 0, 0], deviceSize=[0, 0], isActive=[0]
  Viewport INTERNAL: displayId=0, uniqueId=local:7, port=1, orientation=0, logicalFrame=[0, 0, 90, 90], \
physicalFrame=[0, 0, 90, 90], deviceSize=[90, 90], isActive=[0]
  Viewport EXTERNAL: displayId=3, uniqueId=local:9, port=2, orientation=0, logicalFrame=[0, 0, 90, 90], \
physicalFrame=[0, 0, 90, 90], deviceSize=[90, 90]
  Viewport INTERNAL: displayId=0, uniqueId=local:8, port=0, orientation={}, logicalFrame=[0, 0, 800, 500], \
physicalFrame=[200, 0, 1800, 1000], deviceSize=[2000, 1000], isActive=[1]"""


@pytest.mark.parametrize(("turn", "on_panel"), [("1", (1, 0.1)), ("3", (0, 0.9)), ("Rotation270", (0, 0.9))])
def test_the_top_left_of_a_turned_screen_on_the_panel(turn, on_panel):
    viewport = parse_viewport(VIEWPORTS.format(turn))
    assert viewport.to_panel((0, 0), (800, 500)) == pytest.approx(on_panel, abs=0.002)


def test_a_display_has_a_second_id_for_touches():
    assert [parse_logical_id(VIEWPORTS.format(0), each) for each in (7, 8, 9)] == [None, 0, 3]


def test_without_a_viewport_only_an_upright_screen_is_known():
    assert upright_viewport((1000, 2000), (500, 800)).box == pytest.approx((0, 0.1, 1, 0.9))
    assert upright_viewport((1000, 2000), (2000, 1000)) is None


@pytest.mark.parametrize(
    ("listing", "wanted", "message"),
    [
        ("", None, "No phone is connected"),
        ("a\tdevice\nb\tdevice\n", None, "Several phones are connected: a, b. Choose one with --serial"),
        ("a\tunauthorized\n", None, "unauthorised.*Allow USB debugging"),
        ("a\toffline\n", None, "offline.*adb reconnect"),
        ("a\tno permissions (missing udev rules); see [x]\n", None, "udev rule"),
        ("a\trecovery\n", None, "recovery mode"),
        ("a\tdevice\n", "b", "b was not found: adb knows a"),
        ("a\tdevice\nb\toffline\n", "b", "b is offline"),
    ],
)
def test_each_unusable_phone_has_its_own_remedy(listing, wanted, message):
    with pytest.raises(DeviceError, match=message):
        choose_serial(parse_devices(listing), wanted)


def test_the_only_ready_phone_is_chosen():
    assert choose_serial(parse_devices("* daemon started\r\na\toffline\r\nb\tdevice\r\n"), None) == "b"


def test_a_failed_connection_points_to_pairing():
    assert "adb pair" in explain_connect_failure("127.0.0.1:1", "failed to connect to '127.0.0.1:1'")
