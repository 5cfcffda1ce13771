// Dominator trees by Lengauer and Tarjan's algorithm with path compression, which no shape of graph makes quadratic.
// Post-dominance is the same on the reversed edges. A made-up root leads to the entry, or to every exit.
#include "verify/tree.h"

// A block as the algorithm sees it. Blocks refer to each other by address, and compare by `number`.
typedef struct vertex {
  struct arc *out, *in;
  struct vertex *parent, *semi, *dominator; // `parent` is in the depth-first tree.
  struct vertex *ancestor, *best;           // The forest of vertices that are done, with compressed paths.
  struct vertex *bucket, *next_in_bucket;   // The vertices whose semidominator this is.
  uint32_t number;                          // In depth-first order, from one. Zero if it is not reached.
} vertex;

typedef struct arc {
  vertex *to;
  struct arc *next;
} arc;

typedef struct graph {
  mica_arena *arena;
  tagger *tags; // A block's is the index of its vertex.
  vertex *vertices, *root;
  vertex **by_number;
  uint32_t count, reached;
} graph;

static void add_arc(const graph *cfg, arc **list, vertex *to) {
  arc *added = arena_take(cfg->arena, sizeof *added);
  *added = (arc){to, *list};
  *list = added;
}

static void add_edges(const graph *cfg, const mica_block *block, bool is_post) {
  for (size_t i = 0; block->last && i < op_successor_count(block->last); i++) {
    const mica_block *target = op_edges(block->last)[i].block;
    if (!target || target->region != block->region)
      continue;
    vertex *from = &cfg->vertices[block_tag(cfg->tags, is_post ? target : block)];
    vertex *to = &cfg->vertices[block_tag(cfg->tags, is_post ? block : target)];
    add_arc(cfg, &from->out, to);
    add_arc(cfg, &to->in, from);
  }
}

// Terminators lie far apart, and a branch's edges come after its operands.
static void prefetch_terminator(const mica_block *block) {
  for (size_t line = 0; line < 3; line++)
    __builtin_prefetch((const void *)((uintptr_t)block->last + line * CACHE_LINE));
}

static void read_region(const graph *cfg, const tree_node *nodes, bool is_post) {
  enum { AHEAD = 8 };
  for (uint32_t i = 0; i < cfg->count; i++)
    block_set_tag(cfg->tags, nodes[i].block, i);
  for (uint32_t i = 0; i < cfg->count; i++) {
    if (i + AHEAD < cfg->count)
      prefetch_terminator(nodes[i + AHEAD].block);
    add_edges(cfg, nodes[i].block, is_post);
  }
}

static vertex *reach(graph *cfg, vertex *found, vertex *parent) {
  found->number = ++cfg->reached;
  found->parent = found->semi = parent;
  found->best = found;
  return cfg->by_number[found->number] = found;
}

// Numbers what `start` leads to, using up the outgoing arcs.
static void search_from(graph *cfg, vertex *start) {
  for (vertex *here = start->number ? cfg->root : reach(cfg, start, cfg->root); here != cfg->root;) {
    const arc *taken = here->out;
    if (taken)
      here->out = taken->next;
    here = !taken ? here->parent : taken->to->number ? here : reach(cfg, taken->to, here);
  }
}

// A loop that never ends has no exit, so its last block stands in for one.
static void search_from_exits(graph *cfg) {
  for (uint32_t i = 0; i < cfg->count; i++)
    if (!cfg->vertices[i].in)
      search_from(cfg, &cfg->vertices[i]);
  for (uint32_t i = cfg->count; i--;)
    search_from(cfg, &cfg->vertices[i]);
}

// The vertex with the earliest semidominator on the forest's path to `start`. It turns the path's links around on the
// way up, to come back down without a stack.
static vertex *evaluate(vertex *start) {
  vertex *below = NULL, *here = start;
  while (here->ancestor && here->ancestor->ancestor) {
    vertex *above = here->ancestor;
    here->ancestor = below;
    below = here;
    here = above;
  }
  while (below) {
    vertex *next = below->ancestor;
    if (here->best->semi->number < below->best->semi->number)
      below->best = here->best;
    below->ancestor = here->ancestor;
    here = below;
    below = next;
  }
  return start->best;
}

static void find_semidominator(vertex *current) {
  for (const arc *in = current->in; in; in = in->next) {
    if (!in->to->number || in->to == current)
      continue;
    vertex *candidate = in->to->number < current->number ? in->to : evaluate(in->to)->semi;
    if (candidate->number < current->semi->number)
      current->semi = candidate;
  }
  current->next_in_bucket = current->semi->bucket;
  current->semi->bucket = current;
}

static void find_dominators(const graph *cfg) {
  for (uint32_t number = cfg->reached; number > 1; number--) {
    vertex *current = cfg->by_number[number], *parent = current->parent;
    find_semidominator(current);
    current->ancestor = parent;
    for (vertex *waiting = parent->bucket; waiting; waiting = waiting->next_in_bucket) {
      vertex *best = evaluate(waiting);
      waiting->dominator = best->semi->number < waiting->semi->number ? best : parent;
    }
    parent->bucket = NULL;
  }
  for (uint32_t number = 2; number <= cfg->reached; number++) {
    vertex *current = cfg->by_number[number];
    if (current->dominator != current->semi)
      current->dominator = current->dominator->dominator;
  }
}

static void link_nodes(const graph *cfg, tree_node *nodes) {
  for (uint32_t i = cfg->count; i--;) {
    if (!cfg->vertices[i].number)
      continue;
    tree_node *parent = &nodes[cfg->vertices[i].dominator - cfg->vertices];
    nodes[i].parent = parent;
    nodes[i].next_sibling = parent->first_child;
    parent->first_child = &nodes[i];
  }
}

static void number_intervals(tree_node *root) {
  uint32_t step = 0;
  for (tree_node *node = root; node;) {
    if (!node->interval.enter) {
      node->interval.enter = ++step;
      node = node->first_child ? node->first_child : node;
    } else {
      node->interval.leave = ++step;
      node = node->next_sibling ? node->next_sibling : node->parent;
    }
  }
}

tree_node *tree_build(mica_arena *arena, tagger *tags, const mica_region *region, bool is_post) {
  graph cfg = {.arena = mica_context_scratch(arena->context), .tags = tags};
  for (const mica_block *block = region->first; block; block = block->next)
    cfg.count++;
  tree_node *nodes = MICA_NEW(arena, tree_node, cfg.count + 1), *node = nodes;
  for (mica_block *block = region->first; block; block = block->next)
    node++->block = block;

  const mica_mark mark = arena_mark(cfg.arena);
  cfg.vertices = MICA_NEW(cfg.arena, vertex, cfg.count + 1);
  cfg.by_number = MICA_NEW(cfg.arena, vertex *, cfg.count + 2);
  cfg.root = reach(&cfg, &cfg.vertices[cfg.count], NULL);
  read_region(&cfg, nodes, is_post);
  if (is_post)
    search_from_exits(&cfg);
  else
    search_from(&cfg, &cfg.vertices[0]);
  find_dominators(&cfg);
  link_nodes(&cfg, nodes);
  number_intervals(&nodes[cfg.count]);
  arena_rewind(cfg.arena, mark);
  return nodes;
}
