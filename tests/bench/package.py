"""The Python package: one rewrite as a pass and as a pattern in Python, and as a rule."""
import sys
import zipfile

from library import HERE, text_of
from measure import ROOT, Setup, Table, duration

OPS = 100_000


def python(setup: Setup) -> Table:
    wheel = text_of(sys.executable, ROOT / "python/backend/mica_backend.py", setup.build, setup.folder).strip()
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(setup.folder / "site")
    count = 100 * max(int(OPS * setup.scale) // 100, 1)
    command = ["env", f"PYTHONPATH={setup.folder / 'site'}", "/usr/bin/python3", HERE / "shifts.py", str(count)]
    turns = [[line.split("\t") for line in text_of(*command).splitlines()] for _ in range(setup.runs)]
    table = Table(["Way", "Each op"])
    for rows in zip(*turns):
        name, _, done = rows[0]
        if setup.wants(name):
            table.add(name, duration(min(float(seconds) for _, seconds, _ in rows)),
                      fault=None if int(done) == count else f"it dealt with {done} of {count} ops")
    return table
