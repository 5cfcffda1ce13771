// IR as a Graphviz graph: a node for each op and argument, and a box around each block and each op that has regions.
// Nodes are numbered as they are written, and edges come last, so that none pulls a node into the wrong box.
#include "context/missing.h"
#include "ir/walk.h"
#include "ops/ops.h"
#include "support/hash.h"
#include "support/table.h"

enum { DEFAULT_LABEL_LIMIT = 40, HUES = 1000 };

typedef struct graph {
  mica_graph_options options;
  output out;
  mica_printer printer; // Its text goes into the label under way.
  size_t room;          // How many more bytes the label takes of that text.
  mica_map *nodes;      // Of ops, arguments and blocks, from one.
} graph;

// Labels

static void put_escaped(output *out, mica_str text) {
  for (size_t i = 0; i < text.size; i++) {
    const unsigned char c = (unsigned char)text.data[i];
    if (c == '&') {
      PUT(out, "&amp;");
    } else if (c < ' ' || c > '~') {
      PUT(out, "\\\\");
      put_hex(out, (mica_str){text.data + i, 1});
    } else {
      put_short(out, "\\", c == '"' || c == '\\');
      put_char(out, (char)c);
    }
  }
}

static bool add_to_label(mica_str text, void *data) {
  graph *drawing = data;
  const bool fits = text.size <= drawing->room;
  put_escaped(&drawing->out, (mica_str){text.data, fits ? text.size : drawing->room});
  put_text(&drawing->out, fits ? "" : "...");
  drawing->room -= fits ? text.size : 0;
  return fits;
}

// Moves the printer's text into the label, and lifts any limit that was set for it.
static void end_piece(graph *drawing) {
  output_flush(&drawing->printer.out);
  drawing->printer.out.has_failed = false;
  drawing->printer.out.too_long = 0;
  drawing->room = SIZE_MAX;
}

static void label_attr(graph *drawing, const mica_attr *attr) {
  end_piece(drawing);
  drawing->room = drawing->options.label_limit;
  drawing->printer.out.too_long = drawing->room + 1;
  print_attr(&drawing->printer, attr, TYPE_ALWAYS);
  end_piece(drawing);
}

static void end_line(graph *drawing) {
  end_piece(drawing);
  PUT(&drawing->out, "\\l");
}

static void label_value(graph *drawing, const mica_value *value) {
  print_value(&drawing->printer, value);
  if (!drawing->options.no_types) {
    PUT(&drawing->printer.out, ": ");
    label_attr(drawing, as_attr(value->type));
  }
  end_line(drawing);
}

static void label_entry(graph *drawing, const mica_attr *name, const mica_attr *value) {
  put_keyword_or_quoted(&drawing->printer.out, attr_str(name));
  PUT(&drawing->printer.out, " = ");
  label_attr(drawing, value);
  end_line(drawing);
}

static void label_dictionary(graph *drawing, const mica_attr *dictionary) {
  for (size_t i = 0; i < mica_dictionary_count(dictionary); i++)
    label_entry(drawing, mica_dictionary_name(dictionary, i), mica_dictionary_value(dictionary, i));
}

static void label_attrs(graph *drawing, const mica_op *op) {
  const field_list *properties = &op->kind->fields[FIELD_ATTR];
  for (size_t i = 0; i < properties->count; i++)
    if (op_slot(op, i) && op_slot(op, i) != properties->items[i].elided_value)
      label_entry(drawing, properties->items[i].key, op_slot(op, i));
  if (op_has(op, MICA_TRAIT_UNREGISTERED))
    label_dictionary(drawing, mica_op_properties(op));
  label_dictionary(drawing, op_discardable(op));
}

static void label_op(graph *drawing, const mica_op *op) {
  put_str(&drawing->printer.out, op->kind->name);
  put_short(&drawing->printer.out, " ", op_operand_count(op) != 0);
  print_operands(&drawing->printer, op, (mica_range){0, op_operand_count(op)});
  end_line(drawing);
  if (!drawing->options.no_attrs)
    label_attrs(drawing, op);
  for (size_t i = 0; i < op_result_count(op); i++)
    label_value(drawing, op_result(op, i));
}

// Nodes

static size_t node_of(const graph *drawing, const void *thing) {
  return thing ? (uintptr_t)mica_map_get(drawing->nodes, thing) : 0;
}

static void open_node(graph *drawing, const void *thing) {
  mica_map_set(drawing->nodes, thing, (const void *)(mica_map_count(drawing->nodes) + 1));
  PUT(&drawing->out, "  n");
  put_unsigned(&drawing->out, mica_map_count(drawing->nodes));
  PUT(&drawing->out, " [label = \"");
}

static void open_box(graph *drawing, const char *style) {
  PUT(&drawing->out, "  subgraph cluster_");
  put_unsigned(&drawing->out, mica_map_count(drawing->nodes) + 1);
  PUT(&drawing->out, " {\n  style = ");
  put_text(&drawing->out, style);
  PUT(&drawing->out, ";\n");
}

typedef struct op_visit {
  graph *drawing;
  const mica_op *op;
} op_visit;

static bool draw_op(void *data);

static void draw_block(graph *drawing, const mica_block *block) {
  open_box(drawing, "dotted");
  open_node(drawing, block);
  mica_print_successor(&drawing->printer, block);
  end_piece(drawing);
  PUT(&drawing->out, "\", shape = plain, style = solid];\n");
  for (size_t i = 0; i < block->argument_count; i++) {
    open_node(drawing, block->arguments[i]);
    label_value(drawing, &block->arguments[i]->value);
    PUT(&drawing->out, "\", fillcolor = white];\n");
  }
  for (const mica_op *op = block->first; op; op = op->next)
    mica_descend(draw_op, &(op_visit){drawing, op});
  PUT(&drawing->out, "  }\n");
}

// Ops of one name have one colour.
static bool draw_op(void *data) {
  graph *drawing = ((const op_visit *)data)->drawing;
  const mica_op *op = ((const op_visit *)data)->op;
  const mica_block *block = op_first_block(op);
  if (block)
    open_box(drawing, "rounded");
  open_node(drawing, op);
  label_op(drawing, op);
  PUT(&drawing->out, "\", fillcolor = \"0.");
  put_unsigned(&drawing->out, hash_bytes(op->kind->name.data, op->kind->name.size) % HUES);
  PUT(&drawing->out, " 0.2 1\"];\n");
  for (const mica_block *inner = block; inner; inner = block_following(inner))
    draw_block(drawing, inner);
  put_text(&drawing->out, block ? "  }\n" : "");
  return true;
}

// Edges

static void draw_edge(graph *drawing, const void *from, const void *to, bool is_control) {
  if (!node_of(drawing, from) || !node_of(drawing, to))
    return;
  PUT(&drawing->out, "  n");
  put_unsigned(&drawing->out, node_of(drawing, from));
  PUT(&drawing->out, " -> n");
  put_unsigned(&drawing->out, node_of(drawing, to));
  put_text(&drawing->out, is_control ? " [style = dashed];\n" : ";\n");
}

static void draw_data_flow(graph *drawing, const mica_op *op) {
  for (size_t i = 0; i < op_operand_count(op); i++) {
    const mica_value *value = op_operand(op, i);
    draw_edge(drawing, value && !value->is_argument ? (const void *)value_op(value) : value, op, false);
  }
}

static void draw_control_flow(graph *drawing, const mica_op *op) {
  draw_edge(drawing, op->previous ? (const void *)op->previous : op->block, op, true);
  for (size_t i = 0; i < op_region_count(op); i++)
    draw_edge(drawing, op, op_regions(op)[i].first, true);
  for (size_t i = 0; i < op_successor_count(op); i++)
    draw_edge(drawing, op, op_edges(op)[i].block, true);
}

static void draw(graph *drawing, const mica_op *root) {
  printer_prepare_for_op(&drawing->printer, root);
  drawing->nodes = mica_map_create(printer_arena(&drawing->printer));
  draw_op(&(op_visit){drawing, root});
  for (const mica_op *op = root; op; op = walk_next(op, root, true)) {
    if (!drawing->options.no_data_flow)
      draw_data_flow(drawing, op);
    if (drawing->options.control_flow)
      draw_control_flow(drawing, op);
  }
}

bool mica_op_print_graph(const mica_op *op, const mica_graph_options *options, mica_write_fn write, void *user_data) {
  WARN_IF_NULL(mica_op_context(op), write);
  graph drawing = {.room = SIZE_MAX};
  table_read(&drawing.options, sizeof drawing.options, options);
  if (!drawing.options.label_limit)
    drawing.options.label_limit = DEFAULT_LABEL_LIMIT;
  output_start(&drawing.out, write, user_data);
  PUT(&drawing.out, "digraph G {\n  node [shape = box, style = \"rounded,filled\", fontname = monospace];\n");
  if (op && !op->is_erased) {
    printer_open(&drawing.printer, op_context(op), NULL, add_to_label, &drawing);
    draw(&drawing, op);
    printer_close(&drawing.printer);
  }
  PUT(&drawing.out, "}\n");
  return output_finish(&drawing.out);
}
