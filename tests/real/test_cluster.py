"""A real MPI launcher fans the report out, to four ranks on this machine alone."""

import os
import shlex

from support.hardware import nvidia
from support.machine import HELPER, Machine, run

MPIRUN = "mpirun.openmpi --oversubscribe --host localhost:4 -n 4 --mca oob_tcp_if_include lo --mca btl self,vader"


def launch(folder, *command):
    env = {**os.environ, "OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
    run([*MPIRUN.split(), *command], env=env, cwd=folder, timeout=120)


def test_ranks_of_one_host_leave_one_whole_file(tmp_path):
    launch(tmp_path, HELPER, "report", "--torch=none", "--save", "nodes/")
    assert [file.name for file in (tmp_path / "nodes").iterdir()] == [f"{os.uname().nodename}.json"]
    assert "1 machine in one group" in run([HELPER, "compare", tmp_path / "nodes"], status=None).stdout


def test_the_odd_rank_is_named(tmp_path):
    for rank in range(4):
        (tmp_path / str(rank)).mkdir()
        node = Machine(tmp_path / str(rank))
        node.torch("2.6.0", cuda="12.4")
        nvidia(node, ["9.0" if rank == 2 else "8.0"])
        node.write("proc/sys/kernel/hostname", f"gpu{rank}\n")
        settings = [f"{name}={value}" for name, value in node.env.items()]
        node.program("report", shlex.join(["/usr/bin/env", "-i", *settings, str(HELPER), "report", "--save", "nodes/"]))
    launch(tmp_path, "sh", "-c", 'exec "./$OMPI_COMM_WORLD_RANK/report"')
    text = run([HELPER, "compare", tmp_path / "nodes"], status=1).stdout
    assert "3 machines: gpu0, gpu1, gpu3\n" in text
    assert "Unlike those, 1 machine: gpu2\n" in text
    assert "ACCEL_ARCH='8.0;9.0'" in text
