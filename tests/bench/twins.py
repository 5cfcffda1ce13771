#!/usr/bin/env python3
"""The programs of examples/flint, line for line in Python: twins.py NAME SIZE."""
import math
import sys


def count_primes(limit: int) -> int:
    composite, count = [0] * limit, 0
    for i in range(2, limit):
        if composite[i] == 0:
            count += 1
            multiple = i * i
            while multiple < limit:
                composite[multiple] = 1
                multiple += i
    return count


def sieve(limit: int) -> None:
    print(count_primes(100))
    print(count_primes(limit))


def matrices(n: int) -> None:
    a, b, product = [i % 7 - 3 for i in range(n * n)], [i * i % 11 for i in range(n * n)], [0] * (n * n)
    for row in range(n):
        for column in range(n):
            total = 0
            for k in range(n):
                total += a[row * n + k] * b[k * n + column]
            product[row * n + column] = total
    print(product[0], product[-1], sum((i + 1) * value for i, value in enumerate(product)), sep="\n")


def distance_squared(position: list[float], a: int, b: int) -> float:
    total = 0.0
    for axis in range(3):
        gap = position[3 * a + axis] - position[3 * b + axis]
        total += gap * gap
    return total


def energy(mass: list[float], position: list[float], velocity: list[float]) -> float:
    total = 0.0
    for a in range(len(mass)):
        for axis in range(3):
            total += 0.5 * mass[a] * velocity[3 * a + axis] * velocity[3 * a + axis]
        for b in range(a + 1, len(mass)):
            total -= mass[a] * mass[b] / math.sqrt(distance_squared(position, a, b))
    return total


def advance(mass: list[float], position: list[float], velocity: list[float], time: float) -> None:
    for a in range(len(mass)):
        for b in range(a + 1, len(mass)):
            squared = distance_squared(position, a, b)
            pull = time / (squared * math.sqrt(squared))
            for axis in range(3):
                gap = position[3 * a + axis] - position[3 * b + axis]
                velocity[3 * a + axis] -= gap * mass[b] * pull
                velocity[3 * b + axis] += gap * mass[a] * pull
    for i in range(len(position)):
        position[i] += time * velocity[i]


def nbody(steps: int) -> None:
    sun, days = 4.0 * math.pi * math.pi, 365.24
    mass = [sun * share for share in [1.0, 9.54791938424326609e-04, 2.85885980666130812e-04, 4.36624404335156298e-05,
                                      5.15138902046611451e-05]]
    position = [0.0, 0.0, 0.0,
                4.84143144246472090, -1.16032004402742839, -1.03622044471123109e-01,
                8.34336671824457987, 4.12479856412430479, -4.03523417114321381e-01,
                12.8943695621391310, -15.1111514016986312, -2.23307578892655734e-01,
                15.3796971148509165, -25.9193146099879641, 1.79258772950371181e-01]
    velocity = [days * speed for speed in [0.0, 0.0, 0.0,
                                           1.66007664274403694e-03, 7.69901118419740425e-03, -6.90460016972063023e-05,
                                           -2.76742510726862411e-03, 4.99852801234917238e-03, 2.30417297573763929e-05,
                                           2.96460137564761618e-03, 2.37847173959480950e-03, -2.96589568540237556e-05,
                                           2.68067772490389322e-03, 1.62824170038242295e-03, -9.51592254519715870e-05]]
    for body in range(1, len(mass)):
        for axis in range(3):
            velocity[axis] -= velocity[3 * body + axis] * mass[body] / sun
    print(f"{energy(mass, position, velocity):g}")
    for _ in range(steps):
        advance(mass, position, velocity, 0.01)
    print(f"{energy(mass, position, velocity):g}")


if __name__ == "__main__":
    {"sieve": sieve, "matrices": matrices, "nbody": nbody}[sys.argv[1]](int(sys.argv[2]))
