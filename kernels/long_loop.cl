// Runs one long loop whose result cannot be worked out without running it. This file is a program of its own.

kernel void long_loop(uint turns, global uint *result) {
    uint value = 1;
    for (uint turn = 0; turn < turns; turn++) value = value * value + turn;
    *result = value;
}
