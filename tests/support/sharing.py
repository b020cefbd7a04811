"""A real `ctest -j4` over simulated GPUs, whose tests note when they hold which devices."""

from collections import Counter

HOLD = """echo "take $1 $CUDA_VISIBLE_DEVICES" >> "$2"; /bin/sleep 0.3; echo "drop $1 $CUDA_VISIBLE_DEVICES" >> "$2" """


def share_out(machine, project, tests):
    """`tests` are (GPUS, PERCENT, REQUIRES). Returns each test's devices, and each device's highest load."""
    log, hold = machine / "holdings", machine.program("hold", HOLD)
    lines = [
        f'accel_add_test(NAME t{n} COMMAND "{hold}" {n} "{log}" REQUIRES {needs} GPUS {gpus} PERCENT {percent})'
        for n, (gpus, percent, needs) in enumerate(tests)
    ]
    machine.write(project.source / "sub/CMakeLists.txt", "\n".join(lines[1::2]))
    body = ["find_package(AccelToolchain REQUIRED)", "enable_testing()", "add_subdirectory(sub)", *lines[::2]]
    project.write("\n".join(body)).configure()
    assert "Skipped" not in project.test("-j4", "--output-on-failure")
    given, load, peak = {}, Counter(), Counter()
    for action, number, mask in map(str.split, log.read_text().splitlines()):
        given[int(number)] = mask.split(",")
        for device in mask.split(","):
            load[device] += tests[int(number)][1] * (1 if action == "take" else -1)
            peak[device] = max(peak[device], load[device])
    assert [len(set(given[number])) for number in range(len(tests))] == [gpus for gpus, _, _ in tests]
    return given, peak
