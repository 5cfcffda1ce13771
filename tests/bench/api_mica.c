// The API's loops, through the shared library. api_mlir.cpp has the same ones, with the same checksums.
//
//     api COUNT RUNS   prints each loop's name, seconds for one step and checksum, once for each run
//     api COUNT        only makes and erases an op that many times, for its peak memory to be read
#include <mica/core.h>
#include <mica/dialects.h>
#include <mica/parse.h>
#include <mica/rewrite.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { DISTINCT_KEYS = 1000, CONTEXTS = 100 };

// A function that returns the end of a chain of ops.
typedef struct fixture {
  mica_context *context;
  mica_op *function;
  mica_block *body;
  mica_builder *builder;
  mica_value *x, *y;
  size_t count;
} fixture;

static mica_context *create_context(void) {
  mica_context *context = mica_context_create(NULL);
  if (!mica_dialect_register_all(context))
    abort();
  return context;
}

static uint64_t build_chain(const fixture *ir, const char *name) {
  const mica_op_kind *kind = mica_op_kind_get(ir->context, mica_str_from(name));
  mica_value *last = ir->x;
  for (size_t i = 0; i < ir->count; i++)
    last = MICA_BUILD_VALUE(ir->builder, NULL, .kind = kind, MICA_OPERANDS(last, ir->y));
  mica_op_set_operand(mica_block_last_op(ir->body), 0, last);
  return ir->count;
}

static fixture create_fixture(size_t count, const char *chained) {
  fixture ir = {create_context(), .count = count};
  const mica_str text = MICA_STR("func.func @f(%x: i32, %y: i32) -> i32 { return %x : i32 }");
  ir.function = mica_block_first_op(mica_op_entry(mica_parse_text(ir.context, text, "fixture"), 0));
  ir.body = mica_op_entry(ir.function, 0);
  ir.x = mica_block_argument(ir.body, 0);
  ir.y = mica_block_argument(ir.body, 1);
  ir.builder = mica_builder_before(mica_block_last_op(ir.body));
  if (chained)
    build_chain(&ir, chained);
  return ir;
}

// The loops

static uint64_t iterate(fixture *ir) {
  uint64_t sum = 0;
  MICA_EACH_OP (op, ir->body)
    sum += mica_op_operand_count(op);
  return sum;
}

static mica_walk_step count_op(mica_op *op, void *sum) {
  (void)op;
  ++*(uint64_t *)sum;
  return MICA_WALK_ON;
}

static uint64_t walk(fixture *ir) {
  uint64_t sum = 0;
  mica_op_walk(ir->function, MICA_POST_ORDER, count_op, &sum);
  return sum;
}

static uint64_t create(fixture *ir) {
  return build_chain(ir, "arith.addi");
}

static uint64_t clone_function(fixture *ir) {
  return mica_op_region_count(mica_op_clone(ir->function, NULL));
}

static uint64_t erase(fixture *ir) {
  uint64_t sum = 0;
  MICA_EACH_OP_REVERSE (op, ir->body) {
    mica_op_erase(op);
    sum++;
  }
  return sum;
}

static uint64_t replace_uses(fixture *ir) {
  mica_value_replace_uses(ir->y, ir->x);
  return mica_value_first_use(ir->y) == NULL;
}

static uint64_t query_trait(fixture *ir) {
  uint64_t sum = 0;
  MICA_EACH_OP (op, ir->body)
    sum += mica_op_has_trait(op, MICA_TRAIT_COMMUTATIVE);
  return sum;
}

static uint64_t call_interface(fixture *ir) {
  uint64_t sum = 0;
  MICA_EACH_OP (op, ir->body) {
    const mica_speculation_interface *table = mica_op_interface(op, MICA_INTERFACE_SPECULATION);
    sum += table && !table->is_speculatable(op);
  }
  return sum;
}

static uint64_t unique_type(fixture *ir) {
  const mica_type *i32 = mica_value_type(ir->x), *first = mica_type_tensor(i32, (int64_t[]){4, 0}, 2, NULL);
  uint64_t sum = 0;
  for (size_t i = 0; i < ir->count; i++)
    sum += mica_type_tensor(i32, (int64_t[]){4, (int64_t)(i % DISTINCT_KEYS)}, 2, NULL) == first;
  return sum;
}

static uint64_t unique_attribute(fixture *ir) {
  const mica_type *i32 = mica_value_type(ir->x);
  const mica_attr *first = mica_attr_int(i32, 0);
  uint64_t sum = 0;
  for (size_t i = 0; i < ir->count; i++)
    sum += mica_attr_int(i32, (int64_t)(i % DISTINCT_KEYS * DISTINCT_KEYS)) == first;
  return sum;
}

static uint64_t fold(fixture *ir) {
  const mica_type *i32 = mica_value_type(ir->x);
  mica_value *a = mica_builder_constant(ir->builder, NULL, mica_attr_int(i32, 6000), i32);
  mica_value *b = mica_builder_constant(ir->builder, NULL, mica_attr_int(i32, 7000), i32);
  mica_op *op = MICA_BUILD(ir->builder, "arith.addi", MICA_OPERANDS(a, b));
  uint64_t sum = 0;
  mica_folded result;
  for (size_t i = 0; i < ir->count; i++)
    sum += mica_op_fold(op, &result) == MICA_FOLDED && result.constant;
  return sum;
}

static bool multiply_instead(mica_op *op, mica_rewriter *rewriter) {
  mica_value *product = MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), "arith.muli",
                                         MICA_OPERANDS(mica_op_operand(op, 0), mica_op_operand(op, 1)));
  mica_op_replace(op, &product, 1);
  ++*(uint64_t *)mica_rewriter_user_data(rewriter);
  return true;
}

static uint64_t apply_pattern(fixture *ir) {
  uint64_t sum = 0;
  const mica_pattern_def defs[] = {
      {MICA_PATTERN("multiply-instead", "arith.addi"), .rewrite = multiply_instead, .user_data = &sum}, {0}};
  mica_patterns *patterns = mica_patterns_create(mica_context_scratch(ir->context));
  return mica_patterns_add(patterns, defs) && mica_rewrite_greedily(ir->function, patterns, NULL) ? sum : 0;
}

static uint64_t create_contexts(fixture *ir) {
  for (ir->count = 0; ir->count < CONTEXTS; ir->count++)
    mica_context_destroy(create_context());
  return ir->count;
}

static const struct {
  const char *name, *chained;
  uint64_t (*run)(fixture *ir);
} loops[] = {
    {"iterate", "arith.addi", iterate},
    {"walk", "arith.addi", walk},
    {"create and insert", NULL, create},
    {"clone", "arith.addi", clone_function},
    {"erase", "arith.addi", erase},
    {"replace a use", "arith.addi", replace_uses},
    {"query a trait", "arith.addi", query_trait},
    {"call an interface", "arith.divsi", call_interface},
    {"unique a type", NULL, unique_type},
    {"unique an attribute", NULL, unique_attribute},
    {"fold", NULL, fold},
    {"apply a pattern", "arith.addi", apply_pattern},
    {"create a context", NULL, create_contexts},
};

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void time_loops(size_t count) {
  for (size_t i = 0; i < MICA_COUNT(loops); i++) {
    fixture ir = create_fixture(count, loops[i].chained);
    const double start = now();
    const uint64_t checksum = loops[i].run(&ir);
    printf("%s\t%g\t%" PRIu64 "\n", loops[i].name, (now() - start) / (double)ir.count, checksum);
    mica_context_destroy(ir.context);
  }
}

static void churn(size_t count) {
  const fixture ir = create_fixture(count, NULL);
  for (size_t i = 0; i < count; i++)
    mica_op_erase(MICA_BUILD(ir.builder, "arith.addi", MICA_OPERANDS(ir.x, ir.y)));
  mica_context_destroy(ir.context);
}

int main(int argc, char **argv) {
  if (argc == 2)
    churn(strtoul(argv[1], NULL, 10));
  for (size_t run = 0; argc == 3 && run < strtoul(argv[2], NULL, 10); run++)
    time_loops(strtoul(argv[1], NULL, 10));
  return argc == 2 || argc == 3 ? EXIT_SUCCESS : EXIT_FAILURE;
}
