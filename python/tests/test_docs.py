"""Runs the examples in the README and the docs, each page's in order and in a folder of its own.

| Block | What is done |
|---|---|
| `sh` | Each line must succeed |
| `console` | So must each line after `$ `, and print what follows it |
| `python`, `pycon` | They run in one namespace; `pycon` is a doctest |
| `rust` | It is compiled as the body of `main`, and run |

Lines that build, install or write to the repository run in a clone, under the marker `release`.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest
import stand_ins
from support import BINARY, ROOT, SCRIPTS

PAGES = [ROOT / "README.md", ROOT / "examples" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
IN_A_CLONE = re.compile(r"cargo |pip |maturin |\.venv/|(python3? )?(scripts|bench)/")
# These are what runs this file.
RUNNERS = re.compile(r"scripts/(test|check_release)\b")


def blocks(page):
    return BLOCK.findall(page.read_text())


def commands(language, block):
    """Each command of a block, with the output that it must give, if any."""
    block = block.replace("\\\n", "")
    if language == "sh":
        return [(line.strip(), None) for line in block.splitlines() if line.strip()]
    if language == "console":
        return [tuple(part.split("\n", 1)) for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
    return []


def in_a_clone(page):
    lines = [line for block in blocks(page) for line, _ in commands(*block)]
    return [line for line in lines if IN_A_CLONE.match(line) and not RUNNERS.match(line)]


def shell(line, expected=None):
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", line], stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == 0, f"{line}\n{done.stderr[-3000:]}"
    if expected is not None:
        pattern = expected.strip().expandtabs()
        assert doctest.OutputChecker().check_output(
            pattern, done.stdout.strip().expandtabs(), doctest.ELLIPSIS
        ), f"{line}\n{done.stdout}"


def rust(block):
    """Links against the crates as `cargo build` or `cargo test` last built them."""
    built = BINARY.parent / "deps"
    line = ["rustc", "-", "--edition=2024", "-o", "example", "-L", f"dependency={built}"]
    for crate in set(re.findall(r"\b(langseam\w*)::", block)):
        line += ["--extern", f"{crate}={max(built.glob(f'lib{crate}-*.rlib'), key=os.path.getmtime)}"]
    main = f"fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{block}\nOk(()) }}"
    subprocess.run(line, input=main, text=True, check=True)
    shell("./example")


def name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_no_example_hides_from_this_test(page):
    assert {language for language, _ in blocks(page)} <= {
        "sh",
        "console",
        "python",
        "pycon",
        "rust",
        "json",
        "",
    }
    unmarked = BLOCK.sub(
        lambda found: "" if found[1] else "    " + found[2].replace("\n", "\n    "), page.read_text()
    )
    assert not re.findall(r"^    (?:\$ |>>> |langseam |cargo |pip |import ).*", unmarked, re.MULTILINE)


@pytest.mark.filterwarnings("ignore::langseam.Advice")
@pytest.mark.parametrize("page", [page for page in PAGES if any(kind for kind, _ in blocks(page))], ids=name)
def test_examples(page, tmp_path, monkeypatch, request):
    code = "".join(block for _, block in blocks(page))
    if "pyspark" in code:
        request.getfixturevalue("spark")
        tmp_path = request.getfixturevalue("spark_settings")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(SCRIPTS), prepend=os.pathsep)
    monkeypatch.setenv("HOME", str(tmp_path))
    for variable, folder in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")]:
        monkeypatch.setenv(variable, os.environ.get(variable, str(stand_ins.HOME / folder)))
    shutil.copytree(ROOT / "examples", "examples", dirs_exist_ok=True)
    stand_ins.make(code)
    namespace = {"__name__": "__main__"}
    for language, block in blocks(page):
        for line, expected in commands(language, block):
            if not IN_A_CLONE.match(line):
                shell(line, expected)
        if language == "python":
            exec(compile(block, name(page), "exec"), namespace)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, namespace, name(page), None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            assert not runner.run(test, clear_globs=False).failed
            namespace = test.globs
        elif language == "rust":
            rust(block)


def test_the_package_s_own_example():
    assert doctest.testmod(stand_ins.langseam) == (0, 2)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A clone, with an environment and a Cargo root of its own to install into."""
    folder = tmp_path_factory.mktemp("clone")
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / ".venv"], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.delenv("CARGO_TARGET_DIR", raising=False)
        patch.setenv("CARGO_INSTALL_ROOT", str(folder / ".cargo-root"))
        patch.setenv("PATH", str(folder / ".venv" / "bin"), prepend=os.pathsep)
        yield folder


@pytest.mark.release
@pytest.mark.parametrize("page", list(filter(in_a_clone, PAGES)), ids=name)
def test_examples_in_a_clone(page, spark_settings, clone):
    stand_ins.make("\n".join(in_a_clone(page)))
    for line in in_a_clone(page):
        shell(line)
