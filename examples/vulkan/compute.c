// Runs reduce.mlir and multiply.mlir from the present folder, and checks their numbers against the CPU's.
//
// The inputs have few bits, so every sum is exact in any order and the numbers must be equal.
#include "pipeline.h"

#include <stdio.h>

enum { COUNT = 1000, RUN = 64, SUMS = (COUNT + RUN - 1) / RUN };
enum { ROWS = 13, INNER = 21, COLUMNS = 10 };

static double sample(size_t index) {
  return (double)(index * 37 % 101) / 4 - 12;
}

static bool report(const char *name, size_t wrong, size_t total) {
  printf("%s: %zu of %zu numbers are right\n", name, total - wrong, total);
  return !wrong;
}

static bool check_sums(const program *shaders, const char *name, bool is_double) {
  const size_t size = is_double ? sizeof(double) : sizeof(float);
  const gpu_buffer numbers = gpu_create_buffer(shaders->gpu, NULL, COUNT * size);
  const gpu_buffer sums = gpu_create_buffer(shaders->gpu, NULL, SUMS * size);
  double expected[SUMS] = {0};
  for (size_t i = 0; i < COUNT; i++) {
    const double number = is_double ? sample(i) + 0x1p-35 : sample(i); // A float would lose the small part.
    if (is_double)
      ((double *)numbers.bytes)[i] = number;
    else
      ((float *)numbers.bytes)[i] = (float)number;
    expected[i / RUN] += number;
  }
  const pipeline sum = pipeline_lay_out(shaders, (const char *[]){name, NULL});
  pipeline_set_buffer(&sum, "numbers", numbers);
  pipeline_set_buffer(&sum, "sums", sums);
  pipeline_dispatch(&sum, COUNT, 1, NULL);
  size_t wrong = 0;
  for (size_t i = 0; i < SUMS; i++)
    wrong += expected[i] != (is_double ? ((double *)sums.bytes)[i] : ((float *)sums.bytes)[i]);
  return report(name, wrong, SUMS);
}

static gpu_buffer sample_matrix(gpu *card, size_t count, size_t seed) {
  const gpu_buffer buffer = gpu_create_buffer(card, NULL, count * sizeof(float));
  for (size_t i = 0; i < count; i++)
    ((float *)buffer.bytes)[i] = (float)sample(seed + i);
  return buffer;
}

static bool check_product(const program *shaders) {
  const size_t count = (size_t)ROWS * COLUMNS;
  const gpu_buffer left = sample_matrix(shaders->gpu, (size_t)ROWS * INNER, 0);
  const gpu_buffer right = sample_matrix(shaders->gpu, (size_t)INNER * COLUMNS, 50);
  const gpu_buffer product = gpu_create_buffer(shaders->gpu, NULL, count * sizeof(float));
  const pipeline multiply = pipeline_lay_out(shaders, (const char *[]){"multiply", NULL});
  pipeline_set_buffer(&multiply, "left", left);
  pipeline_set_buffer(&multiply, "right", right);
  pipeline_set_buffer(&multiply, "product", product);
  pipeline_dispatch(&multiply, COLUMNS, ROWS, (const int32_t[]){ROWS, INNER, COLUMNS});
  size_t wrong = 0;
  for (size_t i = 0; i < count; i++) {
    float expected = 0;
    for (size_t k = 0; k < INNER; k++)
      expected += ((float *)left.bytes)[i / COLUMNS * INNER + k] * ((float *)right.bytes)[k * COLUMNS + i % COLUMNS];
    wrong += expected != ((float *)product.bytes)[i];
  }
  return report("multiply", wrong, count);
}

int main(void) {
  gpu card;
  gpu_open(&card);
  const program reduce = program_compile(&card, "reduce.mlir", NULL),
                multiply = program_compile(&card, "multiply.mlir", NULL);
  bool is_right = check_sums(&reduce, "sum_floats", false);
  is_right &= check_sums(&reduce, "sum_doubles", true);
  is_right &= check_product(&multiply);
  mica_reflection_destroy(reduce.reflection);
  mica_reflection_destroy(multiply.reflection);
  return !gpu_close(&card) || !is_right;
}
