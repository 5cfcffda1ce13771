// The commonest of the printing functions that `mica run` supplies, to link with a program from `mica emit --llvm`.
#include <inttypes.h>
#include <stdio.h>

void printI64(int64_t value);
void printF32(float value);
void printF64(double value);
void printNewline(void);

void printI64(int64_t value) {
  printf("%" PRId64, value);
}

void printF32(float value) {
  printf("%g", (double)value);
}

void printF64(double value) {
  printf("%g", value);
}

void printNewline(void) {
  putchar('\n');
}
