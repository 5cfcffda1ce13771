"""Writes figures into docs/performance.md, where each section has its place between two comments."""
import os
import platform
import re
from html import escape
from pathlib import Path

from measure import Table

LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT, MARGIN = 120, 440, 24, 32


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / (1 << 30)
    return (f"Measured on {model[1] if model else platform.machine()}, with {len(os.sched_getaffinity(0))} cores for both "
            f"tools' threads and {memory:.0f} GiB, under {platform.freedesktop_os_release()['PRETTY_NAME']}.")


def markdown(table: Table) -> str:
    rule = ["---"] + ["---:"] * (len(table.heading) - 1)
    lines = [f"| {' | '.join(cells)} |" for cells in [table.heading, rule, *table.rows]]
    return "\n".join(lines + ["", table.summary] * bool(table.summary))


def chart(bars: dict[str, float]) -> str:
    """Horizontal bars, in colours that read on a light page and a dark one."""
    unit, height = BAR_WIDTH / max(bars.values()), MARGIN + ROW_HEIGHT * (len(bars) + 1)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{LABEL_WIDTH + BAR_WIDTH + 60}" height="{height}" '
             'font-family="sans-serif" font-size="13" fill="#768390">',
             f'<text x="{LABEL_WIDTH}" y="18" font-weight="bold">Speed of mica-opt, as a multiple of mlir-opt 22</text>']
    for row, (name, value) in enumerate(bars.items()):
        top = MARGIN + row * ROW_HEIGHT
        parts += [f'<text x="{LABEL_WIDTH - 8}" y="{top + 13}" text-anchor="end">{escape(name)}</text>',
                  f'<rect x="{LABEL_WIDTH}" y="{top}" width="{value * unit:.0f}" height="17" fill="#3d8fd1"/>',
                  f'<text x="{LABEL_WIDTH + value * unit + 6:.0f}" y="{top + 13}">{value:.1f}x</text>']
    peer = LABEL_WIDTH + unit
    return "\n".join([*parts, f'<path d="M{peer:.0f} {MARGIN - 4}V{height - 20}" stroke="#e08a2c" stroke-width="2"/>',
                      f'<text x="{peer:.0f}" y="{height - 6}" text-anchor="middle">MLIR</text>', "</svg>\n"])


def write_section(page: Path, name: str, text: str) -> None:
    before, opening, rest = page.read_text().partition(f"<!-- {name} -->\n")
    page.write_text(before + opening + text + "\n" + rest[rest.index("<!-- end -->"):])


def write(page: Path, name: str, table: Table) -> None:
    text, picture = markdown(table), page.with_suffix(".svg")
    if table.bars:
        picture.write_text(chart(table.bars))
        text = f"![The speed-up of each job]({picture.name})\n\n{text}"
    write_section(page, name, text)
    write_section(page, "machine", machine())
