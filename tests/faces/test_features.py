"""The features and the formula, against values worked out on paper."""

import numpy as np
import pytest

import face_auth
from face_auth import Background, Features, Probe, best_match, better_half, orb_similarity

RIGHTWARDS = np.tile(np.arange(160, dtype=np.float32), (160, 1))


def test_a_code_has_a_bit_for_each_neighbour_three_pixels_away_clockwise_from_top_left():
    image = np.zeros((7, 7))
    image[::3, ::3] = [[9, 1, 5], [7, 5, 2], [1, 6, 4]]
    # At least 5: top left (1), top right (4), bottom (32) and left (128).
    assert face_auth.lbp_codes(image)[3, 3] == 1 + 4 + 32 + 128


def test_uniform_codes_have_a_bin_each_and_the_rest_share_one():
    bins = face_auth.uniform_bins()
    assert bins[[0, 1, 2, 3, 4, 6, 7, 8, 255]].tolist() == [0, 1, 2, 3, 4, 5, 6, 7, 57]
    assert bins[0b101] == bins[0b01010101] == 58
    assert np.bincount(bins).tolist() == [1] * 58 + [198]


def test_a_cell_shares_in_its_neighbours_patterns():
    cells = face_auth.lbp_histograms(RIGHTWARDS).reshape(10, 10, 59) ** 2
    rising, level = face_auth.uniform_bins()[[0b00111110, 255]]
    assert cells[4, 4, rising] == pytest.approx(1)
    # Only the first column has no darker neighbour. It is 1/8 of the first half cell, which
    # weighs 0.75 beside the next two's 0.75 and 0.25.
    assert cells[4, 0, level] == pytest.approx(0.75 / 8 / 1.75)
    assert cells.sum(2) == pytest.approx(np.ones((10, 10)))


def test_the_intensity_histogram_of_two_halves():
    # ±1 has deviation 1, so it maps to 78 and 178: bins 4 and 11. Thirds are 54, 53 and 53 wide.
    histogram = face_auth.intensity_histograms(np.sign(RIGHTWARDS - 79.5))
    counts = histogram.reshape(3, 3, 16) ** 2 * 160 * 160
    expected = np.zeros((3, 16))
    expected[:, [4, 11]] = [[54, 0], [26, 27], [0, 53]]
    assert counts[0] == pytest.approx(54 * expected, abs=0.01)


def test_the_filter_ignores_how_bright_the_light_is():
    dim = np.random.default_rng(0).integers(0, 60, (160, 160))
    bright = 3 * (dim + 4) - 4
    assert face_auth.band_pass(bright, 2, 4) == pytest.approx(
        face_auth.band_pass(dim, 2, 4), abs=1e-5
    )


def keypoints(*rows):
    """Keypoints at (x, 0) whose descriptors start with so many ones."""
    return np.array([[x, 0, *np.packbits(np.arange(256) < ones)] for x, ones in rows], np.uint8)


@pytest.mark.parametrize(
    ("stored", "share"),
    [
        ([(50, 29), (50, 40)], 1),
        ([(50, 30), (50, 40)], 0),
        ([(66, 0), (50, 40)], 1),
        ([(33, 0), (50, 40)], 0),
        ([(50, 0)], 0),
    ],
    ids=["under 0.75", "at 0.75", "16 px away", "17 px away", "no runner-up"],
)
def test_an_orb_match_passes_the_ratio_and_stays_in_place(stored, share):
    assert orb_similarity(keypoints((50, 0)), keypoints(*stored)) == share


def test_orb_similarity_is_a_share_of_the_probes_keypoints():
    probe = keypoints((10, 0), (90, 200), (10, 100), (150, 0))
    assert orb_similarity(probe, keypoints((10, 0), (90, 200))) == 0.5


def test_a_blank_crop_has_finite_features_and_no_keypoints():
    lbp, histogram, orb = face_auth.features_of(np.zeros((160, 160), np.uint8))
    assert (lbp.shape, histogram.shape, orb.shape) == ((5900,), (144,), (0, 34))
    assert np.isfinite([*lbp, *histogram]).all()
    assert orb_similarity(orb, keypoints((0, 0), (0, 9))) == 0


@pytest.mark.parametrize(("scores", "mean"), [([7], 7), ([1, 9, 3, 5], 7), ([9, 0, 3, 6, 1], 6)])
def test_the_better_half(scores, mean):
    assert better_half(np.array(scores)) == mean


def test_the_statistic_centres_shrinks_and_evens_out_cells():
    axes = np.eye(2 * 59)
    background = Background(
        np.array([]), np.ones(118), axes[:1], np.array([0.5]), np.eye(2), np.eye(59)
    )
    # Centred: (6, 4 | 100). Shrunk: (3, 4 | 100). Each cell to length 1: (0.6, 0.8 | 1).
    result = background.distinctive(1 + 6 * axes[0] + 4 * axes[1] + 100 * axes[59])
    assert result[[0, 1, 59]] == pytest.approx(np.array([0.6, 0.8, 1]) / 2**0.5)


def test_whitening_mixes_cells_and_weighs_bins():
    axes, cells, bins = np.eye(2 * 59), np.array([[1, 0], [-1, 1]]), np.diag([3, 4] + [1] * 57)
    background = Background(np.array([]), np.zeros(118), axes[:1], np.ones(1), cells, bins)
    # (1, 0 | 0, 1) is mixed to (1, 0 | -1, 1), and weighed to (3, 0 | -3, 4).
    result = background.distinctive(axes[0] + axes[60])
    assert result[[0, 1, 59, 60]] == pytest.approx(np.array([1, 0, -0.6, 0.8]) / 2**0.5)


def test_the_corners_beside_the_jaw_count_least():
    flat = Background(np.array([]), np.zeros(5900), np.zeros((1, 5900)), 1, np.eye(100), np.eye(59))
    cells = flat.distinctive(np.ones(5900)).reshape(10, 10, 59)[..., 0]
    assert cells[::9, ::9] / cells[4, 4] == pytest.approx(
        np.c_[[0.75, 0.25]].repeat(2, 1), abs=1e-3
    )


class Known:
    """A player with given similarities to every probe."""

    name, gain = "Someone", 3.0

    def __init__(self, lbp, histogram=0.95, orb=(0,) * 4):
        self.lbp, self.histogram, self.shares = np.array(lbp), histogram, orb

    def cosines(self, probe):
        return self.lbp, np.full(len(self.lbp), self.histogram)

    def orb(self, probe, sample):
        return self.shares[sample]


@pytest.mark.parametrize(("allowance", "gain"), [(1, 3), (1.5, 4.5), (9, 8.5)])
def test_the_formula(allowance, gain):
    # The better half is 0.36, and ORB is of the three nearest samples.
    ann = Known([0.46, 0.0, 0.26, 0.1], 0.99, [0.1, 0.9, 0.2, 0.3])
    score = 0.45 * gain * (0.36 - (0.4 * 0.04 + 0.6 * 0.08)) + 0.45 * (0.99 - 0.95) + 0.10 * 0.2
    assert best_match(Probe(None, allowance), {"ann": ann}).score == pytest.approx(score)


def test_the_other_players_set_the_level_of_a_stranger_but_a_twin_counts_only_so_much():
    # The level is (3 × 0.04 + 0.13 + 0.15 for the twin) / 5 = 0.08, then 0.6 of the way to 0.15.
    match = best_match(
        Probe(None), {"bo": Known([0.13]), "ann": Known([0.5]), "twin": Known([0.45])}
    )
    assert (match.key, match.score) == ("ann", pytest.approx(0.45 * 3 * (0.5 - 0.122)))


def test_the_threshold_is_032():
    assert [face_auth.Match("", "", score).accepted for score in (0.32, 0.3201)] == [False, True]


AXES = np.eye(59)
PLAIN = Background(np.array([]), np.zeros(59), AXES[:1], np.ones(1), np.eye(1), AXES)


def face_of(*lbp):
    return face_auth.Face("", [Features(one, AXES[0], keypoints()) for one in lbp], PLAIN)


@pytest.mark.parametrize(("agreement", "gain"), [(0.1, 7), (0.27, 5.55), (0.345, 4.1), (0.9, 3.5)])
def test_the_gain_falls_as_a_players_samples_agree(agreement, gain):
    # Two samples count as agreeing by 0.3 / 2² more than they do.
    pair = AXES[0], agreement * AXES[0] + (1 - agreement**2) ** 0.5 * AXES[1]
    assert face_of(*pair).gain == pytest.approx(gain)


def test_most_of_a_players_own_variation_is_ignored():
    # They vary along the second axis, which is cut to 0.4: (0.6, ±0.32) against (0.6, 0.32).
    one, other = 0.6 * AXES[0] + 0.8 * AXES[1], 0.6 * AXES[0] - 0.8 * AXES[1]
    lbp, _ = face_of(one, other).cosines(Features(one, AXES[0], None))
    assert lbp == pytest.approx([1, (0.6**2 - 0.32**2) / (0.6**2 + 0.32**2)])
