"""Threads, forks, signals and pipes."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import COMMAND, MAIL

import langseam

# Only a call that hangs lasts so long.
PATIENCE = 120


def test_a_model_pickles_and_saves(model, lines, tmp_path):
    model.save(str(tmp_path / "model.gz"))
    for again in [pickle.loads(pickle.dumps(model)), langseam.Model.load(tmp_path / "model.gz")]:
        assert again.segment(lines) == model.segment(lines)
        assert (again.summary, repr(again)) == (model.summary, repr(model))


def test_threads_share_a_model(model, lines):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(model.segment, [lines * 8] * 4)) == [model.segment(lines) * 8] * 4


def everything(model, lines):
    learnt = langseam.train(lines, threads=2).to_bytes()
    return model.segment(lines * 8, threads=2)[-5:], learnt, langseam.stats(lines, model=model, threads=2)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_everything_works_after_a_fork(model, lines):
    expected = everything(model, lines)
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    child = context.Process(target=lambda: results.put(everything(model, lines)), daemon=True)
    child.start()
    assert results.get(timeout=PATIENCE) == expected
    child.join()


# Each job would run for minutes at least. The thread that sends the signal runs only if the lock is released.
INTERRUPTED = """
import itertools, os, pathlib, signal, sys, threading, time, langseam, pyarrow
mail, model = pathlib.Path(sys.argv[1]), langseam.Model.load(sys.argv[2])
text = mail.read_text()
words = map(''.join, itertools.permutations('abcdefgh'))
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {job}
except KeyboardInterrupt:
    # The work that was left behind must end too.
    while True:
        before = time.process_time()
        time.sleep(0.3)
        if time.process_time() - before < 0.01:
            break
    print(len(model.segment("utre").tokens))
"""


@pytest.mark.parametrize(
    "job",
    [
        "langseam.train(itertools.repeat(text))",
        "langseam.train(words, 8, method='annealing', gamma=0.5, gamma_factor=1.001, order=4)",
        "langseam.stats(pathlib.Path('/dev/stdin'), model=model, format='text')",
        "model.segment_arrow(pyarrow.DictionaryArray.from_arrays([0] * 10**6, [text * 9]), threads=2)",
    ],
    ids=["sampling", "learning", "reading", "labelling"],
)
def test_ctrl_c_stops_a_call(job, model_file):
    with subprocess.Popen(["yes", "utre"], stdout=subprocess.PIPE) as endless:
        line = [sys.executable, "-c", INTERRUPTED.format(job=job), MAIL, model_file]
        done = subprocess.run(line, stdin=endless.stdout, capture_output=True, timeout=PATIENCE)
        endless.kill()
    assert (done.returncode, done.stdout, done.stderr) == (0, b"1\n", b"")


def test_ctrl_c_stops_the_command(model_file):
    line = [COMMAND, "segment", "--model", model_file, "--from=text", "--to=spans", "-o", os.devnull]

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        line, stdin=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=as_in_a_terminal
    ) as run:
        # More than a pipe holds, so the command is at work.
        run.stdin.write(b"utre\n\n" * 100_000)
        run.stdin.flush()
        run.send_signal(signal.SIGINT)
        assert run.wait(PATIENCE) == -signal.SIGINT and run.stderr.read() == b""


def test_a_closed_pipe_ends_the_command_quietly():
    with subprocess.Popen([COMMAND, "demo", "-q"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.close()
        assert run.wait(PATIENCE) == 0 and run.stderr.read() == b""


def test_the_command_s_statuses_and_odd_names(tmp_path):
    path = os.fsencode(tmp_path) + b"/\xff.txt"
    assert subprocess.run([COMMAND, "segment", path], capture_output=True).returncode == 1
    with open(path, "w") as file:
        file.write("I told her")
    assert b"told\ten" in subprocess.check_output([sys.executable, "-m", "langseam", "segment", "-q", path])
    assert subprocess.run([COMMAND, "segment", "--nothing"], capture_output=True).returncode == 2
