// `print-op-stats`: counts the ops of each name, in MLIR's layout.
#include "diagnostic/excerpt.h"
#include "text/json.h"

#include <mica/core.h>
#include <mica/pass.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct row {
  const char *name;
  uint64_t count;
} row;

static int compare_rows(const void *a, const void *b) {
  return strcmp((*(const row *const *)a)->name, (*(const row *const *)b)->name);
}

static mica_list *count_ops(const mica_op *root, mica_arena *arena) {
  mica_list *rows = mica_list_create(arena);
  mica_map *by_kind = mica_map_create(arena);
  for (const mica_op *op = root; op; op = mica_op_walk_next(op, root, true)) {
    row *found = mica_map_get(by_kind, mica_op_kind_of(op));
    if (!found) {
      found = MICA_NEW(arena, row, 1);
      found->name = mica_op_name(op);
      mica_map_set(by_kind, mica_op_kind_of(op), found);
      mica_list_push(rows, found);
    }
    found->count++;
  }
  qsort(mica_list_items(rows), mica_list_count(rows), sizeof(row *), compare_rows);
  return rows;
}

// The dialect and its dot, and what follows. A name with no dot is all the second.
static size_t prefix_size(const char *name) {
  const char *dot = strchr(name, '.');
  return dot ? (size_t)(dot - name) + 1 : 0;
}

static void put_table(output *out, const mica_list *rows) {
  size_t widest_prefix = 1, widest_rest = 0;
  const row *at;
  for (size_t i = 0; (at = mica_list_at(rows, i)); i++) {
    const size_t prefix = prefix_size(at->name), rest = strlen(at->name) - prefix;
    widest_prefix = prefix > widest_prefix ? prefix : widest_prefix;
    widest_rest = rest > widest_rest ? rest : widest_rest;
  }
  PUT(out, "Operations encountered:\n-----------------------\n");
  for (size_t i = 0; (at = mica_list_at(rows, i)); i++) {
    const size_t prefix = prefix_size(at->name);
    put_spaces(out, 2 + widest_prefix - prefix);
    put_harmless(out, mica_str_from(at->name));
    put_spaces(out, widest_rest - strlen(at->name + prefix));
    PUT(out, " , ");
    put_unsigned(out, at->count);
    put_char(out, '\n');
  }
}

static void put_json(output *out, const mica_list *rows) {
  const row *at;
  for (size_t i = 0; (at = mica_list_at(rows, i)); i++) {
    put_text(out, i ? ",\n  " : "{\n  ");
    put_json_value(out, json_of_text(mica_str_from(at->name)));
    PUT(out, " : ");
    put_unsigned(out, at->count);
  }
  PUT(out, "\n}\n");
}

static bool run(mica_op *op, mica_pass *pass) {
  output out = output_in_memory();
  (mica_pass_option_int(pass, "json") ? put_json : put_table)(&out,
                                                              count_ops(op, mica_context_scratch(mica_op_context(op))));
  // In one piece, since other threads may be counting the op's siblings.
  const bool is_written = mica_write_file(output_since(&out, 0), stderr);
  output_finish(&out);
  return is_written || MICA_OP_ERROR(op, "could not be counted, since standard error takes no more text");
}

const mica_pass_def print_op_stats_pass = {
    MICA_PASS("print-op-stats", "Writes how many ops there are of each name to standard error."),
    .options = "json: bool = false",
    .run = run,
    .gives_way = true,
};
