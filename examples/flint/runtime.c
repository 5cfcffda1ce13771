// What a compiled Flint program links with. `mica run` has the same printing functions built in.
#include <inttypes.h>
#include <stdio.h>

void start(void);
void printI64(int64_t value);
void printF64(double value);
void printNewline(void);

void printI64(int64_t value) {
  printf("%" PRId64, value);
}

void printF64(double value) {
  printf("%g", value);
}

void printNewline(void) {
  putchar('\n');
}

int main(void) {
  start();
  return 0;
}
