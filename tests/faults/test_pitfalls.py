"""The faults that users of similar systems have met, each with the tests that hold it off."""

import ast
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.devices import listing
from companion.sim.tray import SimulatedTray
from companion.vision.placing.registration import register
from companion.vision.placing.sheet import Sheet
from tests.devices.plugged import usb_port
from tests.devices.test_ports import Cable, Host
from tests.devices.waiting import until
from tests.vision.tables import WIDTH_MM, printed_map, saved, table_of

TESTS = Path(__file__).parents[1]
PITFALLS = {
    "1. A camera hangs and reports nothing": """
        devices/test_cameras a_capture_that_blocks_without_an_error_is_lost_and_then_stuck
        host/test_eye a_child_that_hangs_is_killed_and_replaced
        server/test_serving absent_devices_are_reported_and_do_not_stop_the_game""",
    "2. A source's order of colours swaps the sides": """
        devices/test_cameras the_pi_camera_is_read_through_rpicam_still
        devices/test_cameras a_stream_is_followed_lost_and_found_again
        devices/test_cameras a_video_is_played_and_its_last_frame_stays
        files/test_pictures red_comes_last_whatever_the_format_and_extension""",
    "3. What was measured on frames of one size is used on another": """
        vision/test_scan a_lens_profile_serves_frames_of_its_own_size_only
        faults/test_pitfalls a_frame_of_another_size_is_registered_afresh""",
    "4. A block that is hard to see is taken for gone, and then for new": """
        vision/test_following an_upset_makes_no_false_move_and_hides_no_true_one
        vision/naming/test_identity a_faint_block_is_doubtful_only_if_it_has_moved""",
    "5. A phone's photo is upright in one place and sideways in another": """
        files/test_pictures a_picture_is_turned_upright_exactly_once
        files/test_pictures a_clean_jpeg_holds_no_metadata
        server/test_tiles a_scan_read_in_strips_is_the_picture_read_whole""",
    "6. A block or a peg is read while it is still on its way": """
        devices/test_motion a_move_is_read_once_and_only_after_the_hand_has_left
        game/proposing/test_proposals a_proposal_keeps_its_id_through_noise_but_not_through_a_nudge
        ../firmware/tests/test_pegboard a_peg_that_touches_holes_on_its_way_counts_only_where_it_stays""",
    "7. A port comes back under another name": """
        faults/test_pitfalls a_port_that_comes_back_under_another_name_is_found
        devices/test_conversation no_roll_is_taken_before_the_greeting""",
    "8. A board starts by sending noise": """
        devices/test_lines a_good_line_is_found_after_any_noise_and_in_any_pieces
        devices/test_lines torn_overlong_and_endless_lines_are_each_counted_once""",
    "9. A secret act leaves a trace in what the enemy receives": """
        server/test_routes nothing_that_a_player_can_fetch_changes_with_a_secret_or_holds_one
        server/test_routes a_stream_gives_the_view_then_heartbeats_and_each_change_of_its_own
        rules/generic/test_every_game random_games_replay_undo_and_keep_their_secrets""",
    "10. The umpire's look at a player's page is not what she has": """
        server/test_routes the_umpires_look_at_a_seat_is_the_very_view_that_it_gets
        game/knowing/test_release the_umpires_map_shows_who_knows_of_each_unit""",
    "11. Terrain belongs to another cut of the map": """
        files/test_scenario faulty_terrain_is_refused_with_its_cause""",
    "12. A phone that has slept shows an old game": """
        browser/test_link a_lost_answer_repeats_nothing_and_a_sleeping_phone_catches_up
        browser/test_link a_page_outlives_the_server_and_loses_no_words""",
    "13. A scan is too large for a tablet": """
        server/test_tiles every_seat_gets_a_large_scan_by_level_with_no_metadata_even_after_the_cache_is_spoilt
        browser/test_tiles a_player_who_zooms_in_on_a_turned_map_gets_the_scans_own_pixels_in_their_place""",
    "14. The power goes, and a file is left empty or torn": """
        faults/test_pitfalls every_commit_is_synced
        faults/test_damage a_torn_log_opens_at_its_last_whole_record
        faults/test_damage a_torn_write_ahead_file_does_not_lose_commands_in_silence
        faults/test_damage a_damaged_log_is_restored_with_its_seats_and_is_kept_as_found""",
    # A camera's picture holds no connection: it is one JPEG, encoded when it is read and fetched like any other.
    "15. Streams use up a browser's connections": """
        browser/test_faults eight_pages_of_one_browser_all_follow_the_game_and_act_in_it""",
}


@pytest.mark.parametrize("pitfall", PITFALLS)
def test_the_tests_that_are_named_exist(pitfall):
    for file, name in map(str.split, PITFALLS[pitfall].strip().splitlines()):
        module = ast.parse((TESTS / f"{file}.py").read_text("utf-8"))
        assert f"test_{name}" in [node.name for node in module.body if isinstance(node, ast.FunctionDef)]


def test_a_frame_of_another_size_is_registered_afresh(tmp_path):
    map_path = saved(printed_map(), tmp_path / "map.png")
    sheet, table = Sheet(map_path, WIDTH_MM), table_of(map_path)
    frame, places_mm = table.frame([]), np.array([(100.0, 100.0), (300.0, 200.0)])
    earlier, true_px = register(frame, sheet), table.camera.project(places_mm) + 0.5
    cropped, scaled = frame[12:-12, 16:-16].copy(), cv2.resize(frame, None, fx=0.75, fy=0.75)
    for other, wanted_px in ((cropped, true_px - (16, 12)), (scaled, true_px * 0.75)):
        assert np.abs(register(other, sheet, [earlier]).warp.to_frame(places_mm) - wanted_px).max() < 1


def test_a_port_that_comes_back_under_another_name_is_found(tmp_path, monkeypatch):
    (lasting := tmp_path / "serial/by-path/usb-1").parent.mkdir(parents=True)
    cable = Cable(tmp_path / "ttyUSB0")
    lasting.symlink_to(cable.link)
    monkeypatch.setattr(listing, "DEV", tmp_path)
    monkeypatch.setattr(listing, "comports", lambda: [usb_port(cable.link)])
    with closing(SimulatedTray(wire=cable)) as tray, closing(Host(cable.port)) as host:
        tray.start()
        host.start()
        host.status(connected=True)
        cable.close()
        lasting.unlink()
        host.status(connected=False)
        cable.link = tmp_path / "ttyUSB1"
        cable.plug()
        lasting.symlink_to(cable.link)
        host.status(connected=True)
        tray.throw([5])
        assert until(lambda: host.throws.get(1)).values == (5,)


def test_every_commit_is_synced(folder):
    """A test cannot cut the power. SQLite's FULL is what makes a commit outlast that."""
    with closing(folder.open_log()) as log:
        assert log._db.execute("PRAGMA synchronous").fetchone() == (2,)
