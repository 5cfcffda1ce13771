// sgemm M N K: prints the seconds of the best of five matrix products by OpenBLAS.
#include <cblas.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TURNS = 5 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static float *matrix(int rows, int columns) {
  float *elements = malloc(sizeof(float) * (size_t)rows * (size_t)columns);
  for (int i = 0; elements && i < rows * columns; i++)
    elements[i] = (float)(i % 5);
  return elements;
}

int main(int argc, char **argv) {
  if (argc != 4)
    return EXIT_FAILURE;
  const int m = (int)strtol(argv[1], NULL, 10), n = (int)strtol(argv[2], NULL, 10), k = (int)strtol(argv[3], NULL, 10);
  float *a = matrix(m, k), *b = matrix(k, n), *c = matrix(m, n);
  double best = 0;
  for (int turn = 0; turn < TURNS; turn++) {
    const double start = now();
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 0, c, n);
    const double seconds = now() - start;
    best = !turn || seconds < best ? seconds : best;
  }
  printf("%g\n", best);
  free(a);
  free(b);
  free(c);
}
