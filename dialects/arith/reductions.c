// The op for each way to combine numbers.
#include <mica/arith.h>

const char *mica_arith_reduction_op(mica_reduction reduction) {
  static const char *const names[] = {
      [MICA_REDUCE_ADDF] = "arith.addf",         [MICA_REDUCE_ADDI] = "arith.addi",
      [MICA_REDUCE_MULF] = "arith.mulf",         [MICA_REDUCE_MULI] = "arith.muli",
      [MICA_REDUCE_MAXIMUMF] = "arith.maximumf", [MICA_REDUCE_MINIMUMF] = "arith.minimumf",
      [MICA_REDUCE_MAXNUMF] = "arith.maxnumf",   [MICA_REDUCE_MINNUMF] = "arith.minnumf",
      [MICA_REDUCE_MAXS] = "arith.maxsi",        [MICA_REDUCE_MINS] = "arith.minsi",
      [MICA_REDUCE_MAXU] = "arith.maxui",        [MICA_REDUCE_MINU] = "arith.minui",
      [MICA_REDUCE_ANDI] = "arith.andi",         [MICA_REDUCE_ORI] = "arith.ori",
      [MICA_REDUCE_XORI] = "arith.xori",
  };
  return (size_t)reduction < MICA_COUNT(names) ? names[reduction] : NULL;
}
