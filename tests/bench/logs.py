"""`mica trace` on logs of a gigabyte."""
import random
from collections.abc import Iterator

from measure import Setup, Table, duration, memory, race

LOG_BYTES, OPS, CHANGES = 1_000_000_000, 20_000, 10
TYPE = "tensor<64x64xf32>"
Body = list[tuple[int, str, int, int]]  # For each op: its identity, its name and its operands' identities.


def make_op(chance: random.Random, body: Body, place: int) -> tuple[int, str, int, int]:
    near = [0, *(op[0] for op in body[max(0, place - 20):place])]
    return chance.getrandbits(60) + 1, chance.choice(["add", "sub", "maximum", "pow"]), *chance.choices(near, k=2)


def function_text(index: int, body: Body, margin: str) -> str:
    names = {0: "%arg0"} | {op[0]: f"%{number}" for number, op in enumerate(body)}
    lines = [f"func.func @f{index}(%arg0: {TYPE}) -> {TYPE} {{",
             *(f"  {names[own]} = tosa.{name} {names[left]}, {names[right]} : ({TYPE}, {TYPE}) -> {TYPE}"
               for own, name, left, right in body),
             f"  return {names[body[-1][0]]} : {TYPE}", "}"]
    return "".join(f"{margin}{line}\n" for line in lines)


def dumps(seed: int, functions: int, is_nested: bool, busy_share: float) -> Iterator[str]:
    """Passes without end. A busy one inserts a few ops, which moves the number of every value after them."""
    chance, bodies = random.Random(seed), [Body() for _ in range(functions)]
    for body in bodies:
        while len(body) < OPS // functions:
            body.append(make_op(chance, body, len(body)))
    margin = "" if is_nested else "  "
    texts = [function_text(index, body, margin) for index, body in enumerate(bodies)]
    while True:
        for index in chance.choices(range(functions), k=CHANGES if chance.random() < busy_share else 0):
            place = chance.randrange(len(bodies[index]))
            bodies[index].insert(place, make_op(chance, bodies[index], place))
            texts[index] = ""
        texts = [text or function_text(index, bodies[index], margin) for index, text in enumerate(texts)]
        heading = "// -----// IR Dump After Pass{0} (pass-{0}) //----- //\n".format(chance.randrange(50))
        yield "".join(f"{heading}{text}\n" for text in (texts if is_nested else [f"module {{\n{''.join(texts)}}}\n"]))


# How many functions there are, whether passes run on each, and the share of passes that change something.
LOGS = {"functions": (200, True, 1.0), "modules": (200, False, 0.3), "one-function": (1, False, 1.0)}


def logs(setup: Setup) -> Table:
    table = Table(["Log", "Size", "Time", "Memory", "Page"])
    log, page = setup.folder / "log", setup.folder / "page.html"
    for name in filter(setup.wants, LOGS):
        with log.open("w") as file:
            for text in dumps(setup.seed, *LOGS[name]):
                file.write(text)
                if file.tell() >= LOG_BYTES * setup.scale:
                    break
        cost, = race(setup, [setup.build / "bin/mica", "trace", log, "-o", page])
        table.add(name, f"{log.stat().st_size / 1e6:.0f} MB", duration(cost.seconds), memory(cost),
                  f"{page.stat().st_size / 1e6:.1f} MB")
        log.unlink()
    return table
