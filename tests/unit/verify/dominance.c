// Dominance, against its definition on seeded random graphs, and across nested regions.
#include "fixture.h"

enum { MOST_BLOCKS = 14 };

typedef struct graph {
  mica_block *blocks[MOST_BLOCKS];
  bool edges[MOST_BLOCKS][MOST_BLOCKS];
  size_t count;
} graph;

static graph random_graph(mica_context *context, uint64_t seed) {
  graph made = {.count = 2 + random_below(&seed, MOST_BLOCKS - 1)};
  mica_builder *builder = mica_builder_create(mica_context_scratch(context));
  mica_region *region = mica_op_region(MICA_BUILD(builder, "x.graph", .region_count = 1), 0);
  for (size_t i = 0; i < made.count; i++)
    made.blocks[i] = mica_builder_add_block(builder, region, NULL, 0);
  for (size_t i = 0; i < made.count; i++) {
    mica_block *targets[3];
    const size_t count = random_below(&seed, 4);
    for (size_t j = 0; j < count; j++) {
      const size_t target = 1 + random_below(&seed, made.count - 1);
      targets[j] = made.blocks[target];
      made.edges[i][target] = true;
    }
    mica_builder_set_point(builder, made.blocks[i], NULL);
    MICA_BUILD(builder, "x.branch", .successors = targets, .successor_count = count);
  }
  return made;
}

// The blocks, as bits, that `start` leads to without passing through `avoided`.
static uint32_t reach(const graph *cfg, size_t start, size_t avoided) {
  uint32_t reached = start == avoided ? 0 : 1U << start;
  for (size_t round = 0; round < cfg->count; round++)
    for (size_t from = 0; from < cfg->count; from++)
      for (size_t to = 0; to < cfg->count; to++)
        reached |= (uint32_t)(reached >> from & 1 && cfg->edges[from][to] && to != avoided) << to;
  return reached;
}

TEST_IN_CONTEXT(a_block_dominates_what_cannot_be_reached_without_it) {
  for (uint64_t seed = 1; seed <= 400; seed++) {
    const graph cfg = random_graph(context, seed);
    mica_dominance *dominance = mica_dominance_create(mica_context_scratch(context));
    for (size_t a = 0; a < cfg.count; a++) {
      uint32_t dominated = 0;
      for (size_t b = 0; b < cfg.count; b++)
        dominated |= (uint32_t)mica_dominance_blocks(dominance, cfg.blocks[a], cfg.blocks[b]) << b;
      ck_assert_uint_eq(dominated, ~reach(&cfg, 0, a) & ((1U << cfg.count) - 1));
      ck_assert(mica_dominance_is_reachable(dominance, cfg.blocks[a]) == (reach(&cfg, 0, SIZE_MAX) >> a & 1));
    }
  }
}

TEST_IN_CONTEXT(a_block_post_dominates_what_cannot_leave_without_it) {
  size_t compared = 0;
  for (uint64_t seed = 1; seed <= 200; seed++) {
    const graph cfg = random_graph(context, seed);
    mica_dominance *post = mica_dominance_create_post(mica_context_scratch(context));
    uint32_t exits = 0;
    bool all_leave = true;
    for (size_t i = 0; i < cfg.count; i++)
      exits |= (uint32_t)!mica_op_successor_count(mica_block_last_op(cfg.blocks[i])) << i;
    for (size_t i = 0; i < cfg.count; i++)
      all_leave &= (reach(&cfg, i, SIZE_MAX) & exits) != 0;
    for (size_t pair = 0; all_leave && pair < cfg.count * cfg.count; pair++, compared++) {
      const size_t a = pair / cfg.count, b = pair % cfg.count;
      if (mica_dominance_blocks(post, cfg.blocks[a], cfg.blocks[b]) != !(reach(&cfg, b, a) & exits))
        ck_abort_msg("seed %d, blocks %zu and %zu", (int)seed, a, b);
    }
  }
  ck_assert_uint_gt(compared, 1000);
}

TEST_IN_CONTEXT(dominance_reaches_into_regions_and_not_out_of_them) {
  mica_op *module = parse(context, "func.func @f(%c: i1) {\n"
                                   "  %early = \"x.early\"() : () -> i8\n"
                                   "  %held = scf.execute_region -> i8 {\n"
                                   "    %inner = \"x.inner\"() : () -> i8\n"
                                   "    scf.yield %inner : i8\n"
                                   "  }\n"
                                   "  cf.cond_br %c, ^left, ^right\n"
                                   "^left:\n  \"x.left\"() : () -> ()\n  cf.br ^right\n"
                                   "^right:\n  return\n}");
  mica_op *early = find(module, "x.early"), *holder = find(module, "scf.execute_region");
  mica_op *inner = find(module, "x.inner"), *left = find(module, "x.left"), *last = find(module, "func.return");
  mica_dominance *dominance = mica_dominance_create(mica_context_scratch(context));
  ck_assert(mica_dominance_reaches(dominance, mica_op_result(early, 0), inner));
  ck_assert(mica_dominance_ops(dominance, holder, inner));
  ck_assert(!mica_dominance_reaches(dominance, mica_op_result(holder, 0), inner));
  ck_assert(!mica_dominance_reaches(dominance, mica_op_result(inner, 0), last));
  ck_assert(!mica_dominance_ops(dominance, left, last));
  ck_assert_ptr_eq(mica_dominance_parent(dominance, mica_op_block(last)), mica_op_block(early));
  ck_assert_ptr_eq(mica_dominance_first_child(dominance, mica_op_block(early)), mica_op_block(left));
  ck_assert_ptr_eq(mica_dominance_next_sibling(dominance, mica_op_block(left)), mica_op_block(last));

  mica_dominance *post = mica_dominance_create_post(mica_context_scratch(context));
  ck_assert(mica_dominance_ops(post, last, inner) && mica_dominance_ops(post, holder, early));
  ck_assert(!mica_dominance_ops(post, left, early));
}
