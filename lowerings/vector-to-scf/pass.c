// `convert-vector-to-scf`: its options, and which ops each of its rules takes.
#include <mica/pass.h>

#include "rules.h"

#define TRANSFERS "vector.transfer_read, vector.transfer_write"

static bool run(mica_op *root, mica_pass *pass) {
  mica_context *context = mica_op_context(root);
  if (mica_dialect_is_substitute(mica_dialect_find(context, "vector")))
    return MICA_OP_ERROR(root, "cannot be lowered, since another dialect has taken the place of 'vector'");
  const int64_t target_rank = mica_pass_option_int(pass, "target-rank");
  if (target_rank < 0)
    return MICA_OP_ERROR(root, "cannot be lowered to the negative 'target-rank' {}", target_rank);
  transfer_options options = {(size_t)target_rank, mica_pass_option_int(pass, "full-unroll"),
                              mica_pass_option_int(pass, "lower-tensors")};
  const mica_pattern_def rules[] = {
      {MICA_PATTERN("split vector transfer", TRANSFERS), .rewrite = transfer_lower, .user_data = &options},
      {MICA_PATTERN("print vector elements", "vector.print"), .rewrite = print_lower},
      {0},
  };
  mica_arena *arena = mica_context_scratch(context);
  mica_conversion *conversion = mica_conversion_create(arena);
  mica_conversion_set_legal(conversion, NULL);
  mica_conversion_set_dynamic(conversion, TRANSFERS, transfer_is_legal, &options);
  mica_conversion_set_dynamic(conversion, "vector.print", print_is_legal, NULL);
  mica_patterns *patterns = mica_patterns_create(arena);
  return mica_patterns_add(patterns, rules) &&
         mica_conversion_apply(conversion, root, patterns, MICA_CONVERT_PARTIALLY);
}

const mica_pass_def vector_to_scf_passes[] = {
    {
        MICA_PASS("convert-vector-to-scf", "Splits transfers down to a rank, and prints vectors element by element."),
        .title = "ConvertVectorToSCF",
        .options = "full-unroll: bool = false, target-rank: int = 1, lower-tensors: bool = false",
        .depends = "arith, memref, scf, ub, vector",
        .run = run,
        .gives_way = true,
    },
    {0},
};
