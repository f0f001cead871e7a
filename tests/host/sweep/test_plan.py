"""Sweep files, and the points that they stand for."""

from collections import Counter

import pytest

from litepair.host.errors import InputError
from litepair.host.sweep.plan import load_plan

POINTS = '[[points]]\ndesign = "binary163"\noperation = "ecmul"\ncurve = "B-163"\n'
BARE = '[[points]]\ndesign = "default"\noperation = "fieldmul"\n'
CLAIM = """
    [[claims]]
    work = "x"
    operation = "ecmul"
    curve = "b163"
    metric = "ep"
    figure = "1"
    parameters.digit = 1
"""


@pytest.fixture
def plan_of(tmp_path):
    def load(text, **options):
        (tmp_path / "sweep.toml").write_text(text)
        return load_plan(str(tmp_path / "sweep.toml"), **options)

    return load


def formula_of(point):
    return point.parameters["coordinates"], point.parameters["method"]


def test_the_studys_grid():
    plan = load_plan("ecc163")
    keys = ("coordinates", "method", "digit", "multipliers", "divider")
    *grid, fastest = (point.subject for point in plan.points)
    assert fastest.parameters["multiplier"] == "ladder"
    made = grid + plan.skipped
    assert len({tuple(each.parameters[key] for key in keys) for each in made}) == 216
    skipped = Counter((*formula_of(point), point.reason) for point in plan.skipped)
    (((coordinates, method, reason), count),) = skipped.items()
    assert (coordinates, method, count) == ("jacobian", "montgomery", 24)
    assert "works in affine and lopez_dahab coordinates" in reason


@pytest.mark.parametrize("prefix", ["", "vary."])
def test_operation_curve_clock_and_target_are_axes(plan_of, prefix):
    axes = {"operation": ["ecmul", "pair"], "curve": ["b163", "k233"], "clock_mhz": [40, 80.5]}
    lines = [f"{prefix}{key} = {x}" for key, x in (axes | {"target": ["ecp5", "asic"]}).items()]
    plan = plan_of(
        "\n".join(['[[points]]\ndesign = "binary163"\nvary.degree = [163, 233]', *lines])
    )
    assert (len(plan.skipped), len(plan.points)) == (24, 8)
    subjects = [point.subject for point in plan.points]
    assert {(x.curve.name, x.engine.degree) for x in subjects} == {("b163", 163), ("k233", 233)}
    assert plan.points[1].label == "binary163 degree=163 clock_mhz=80.5"


@pytest.mark.parametrize(
    ("axis", "multiplier"),
    [
        ("digit = [16, 17]", "montgomery"),
        ("registers = [24, 64]", "montgomery"),
        ("registers = [32, 64]", "sum_of_products"),
    ],
)
def test_an_axis_that_sums_of_products_lack_is_varied_on_montgomery(plan_of, axis, multiplier):
    plan = plan_of(f'[[points]]\ndesign="dense256"\noperation="ecmul"\ncurve="p256"\nvary.{axis}')
    assert [point.subject.parameters["multiplier"] for point in plan.points] == [multiplier] * 2


def test_varied_units_replace_those_that_the_design_chose(plan_of):
    plan = plan_of(
        '[[points]]\ndesign="dense256"\noperation="ecmul"\ncurve="p256"\nvary.units=[["full"]]'
    )
    assert [unit.kind for unit in plan.points[0].subject.engine.spec.units] == ["full"]


def test_a_formula_left_open_stays_near_the_firmwares(plan_of):
    points = plan_of(POINTS + 'vary.method = ["naf", "montgomery"]\n' + POINTS).points
    assert [formula_of(point.subject) for point in points] == [
        ("lopez_dahab", "naf"),
        *[("lopez_dahab", "montgomery")] * 2,
    ]


def test_a_bare_multiplier_takes_any_field(plan_of):
    fields = ["Z^283 + z^12 + z^7 + z^5 + 1", "2^255 - 19", "0x1FFFFFFFFFFFFFFF", "2^521-1", "b233"]
    plan = plan_of(f"{BARE}curve = {fields}")
    subjects = [point.subject for point in plan.points]
    assert [(x.finite_field.bits, x.engine.field) for x in subjects] == [
        (283, "binary"),
        (255, "prime"),
        (61, "prime"),
        (233, "binary"),
    ]
    assert [point.curve for point in plan.skipped] == ["2^521-1"]


def test_axes_that_miss_a_bare_multiplier_do_not_repeat_it(plan_of):
    text = POINTS.replace('"ecmul"', '["ecmul", "fieldmul"]') + "vary.multipliers = [1, 2]"
    assert [x.subject.operation for x in plan_of(text).points] == ["ecmul", "ecmul", "fieldmul"]


def test_a_point_given_twice_is_run_once(plan_of):
    assert len(plan_of(POINTS + "vary.digit = [4, 4]\n" + POINTS + "vary.digit = 4").points) == 1


def test_a_point_takes_the_engine_that_the_firmware_would(plan_of, tmp_path):
    engines = "".join(f'[[engine]]\nfield = "binary"\nregisters = {count}\n' for count in (8, 32))
    (tmp_path / "two.toml").write_text(engines)
    assert plan_of(POINTS.replace("binary163", "two.toml")).points[0].subject.engine.registers == 32


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (POINTS + "vary.digits = [1]", r"\]\.vary: digits = 1: unknown key; allowed: .*, method"),
        (POINTS + "vary.digit = [0]", "digit = 0: must be from 1 to 163"),
        (POINTS + "vary.digit = []", r"vary\.digit = \[\]: .*at least 1 item"),
        (POINTS + 'vary.divider = ["yes"]', "divider = 'yes': must be true or false"),
        (POINTS + 'vary.method = ["naf", "nav"]', "method = 'nav': must be one of binary, montg"),
        (POINTS + "vary.coordinates = [{a = 1}]", "must be one of affine, jacobian, lopez_dahab"),
        (POINTS + 'vary.multiplier = "mine"', "multiplier = 'mine': must be one of digit_serial"),
        (POINTS + "vary.options = {depth = 1}", "options.depth: unknown key; allowed: none"),
        (POINTS + 'vary.curve = ["k163"]', "curve: given both here and under vary"),
        (POINTS + 'target = "zynq"', "'zynq': must be 'artix7', 'ecp5' or 'asic'"),
        (POINTS + "clock_mhz = [80, 0]", "must be from 10 to 400"),
        (POINTS + POINTS + "clock_mhz = 20", "another point is also called 'binary163'"),
        ("vary.digit = [1]\n" + POINTS, r"It belongs under \[\[points\]\]"),
        (POINTS + "repeats = 1", "It belongs at the top of the file"),
        ('[[engine]]\nfield = "prime"', "is a design file, and not a sweep"),
        ("repeat = 1\n" + POINTS, "repeat = 1: unknown key; allowed: description, target"),
        ('plugins = ["absent.py"]\n' + POINTS, "there is no file .*absent.py"),
        ('coefficients = "absent.toml"\n' + POINTS, "absent.toml: No such file"),
        (POINTS + CLAIM.replace("digit", "digits"), r"parameters\.digits: unknown key"),
        (POINTS + CLAIM.replace("b163", "k163"), "operation and curve must be one of ecmul b163"),
        (POINTS + "vary.digit = 2024-01-01", "digit = datetime.date.*: must be a valid integer"),
        (BARE + 'curve = "b163"\nvary.divider = true', "divider does not change fieldmul"),
        (BARE + 'curve = "z^64 + z^2 + 1"', "is not irreducible"),
        (BARE + 'curve = "2^64 + 1"', "is not prime"),
        (BARE + 'curve = "z^7 + z + 1"', "must have from 32 to 640 bits"),
        (BARE + 'curve = "gf"', "must be one of p256, .*, or a prime"),
        (POINTS.replace("binary163", "software") + "vary.x = [1]", "nothing to vary"),
        (POINTS.replace("binary163", "software"), "for prime fields only"),
        (POINTS.replace("ecmul", "sign"), "operation = 'sign': must be one of .*fieldmul"),
        (POINTS.replace("ecmul", "pair"), "b163 has no operation pair"),
        (POINTS.replace("B-163", "p256"), "has no engine for p256"),
        (POINTS.replace("B-163", "x"), "curve = 'x': must be one of p256"),
        (
            POINTS + "".join(f"vary.k{n} = {[1] * 100}\n" for n in range(9)),
            "over the limit of 10,000",
        ),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_refused_before_any_work(plan_of, text, message):
    with pytest.raises(InputError, match=message):
        plan_of(text)


@pytest.mark.parametrize(("registers", "method"), [(256, "glv"), (72, "window")])
def test_a_row_names_the_method_that_its_engine_runs(tmp_path, registers, method):
    point = 'design = "hydra"\noperation = "ecmul"\ncurve = "secp256k1"'
    (tmp_path / "s.toml").write_text(f"[[points]]\n{point}\nvary.registers = {registers}")
    (subject,) = (each.subject for each in load_plan(str(tmp_path / "s.toml")).points)
    assert (subject.parameters | subject.prepare(range(1)).details)["method"] == method
