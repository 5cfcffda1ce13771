// `vector.transfer_read` and `vector.transfer_write`, which move a vector along any dimensions of a buffer or tensor.
#include "access.h"

#include <mica/dependence.h>
#include <mica/parse.h>
#include <mica/print.h>

// Rules

static bool verify_map(const mica_op *op, const mica_attr *map, const mica_type *base, bool may_broadcast) {
  const size_t rank = mica_type_rank(base);
  if (mica_affine_symbol_count(map) || mica_affine_dimension_count(map) != rank)
    return MICA_OP_ERROR(op, "needs a permutation map with no symbols and the dimensions of {}", base);
  bool *is_taken = MICA_SCRATCH(mica_op_context(op), bool, rank);
  for (size_t i = 0; i < mica_attr_child_count(map); i++) {
    const mica_attr *result = mica_attr_child(map, i);
    const int64_t value = mica_affine_value(result);
    if (may_broadcast && mica_affine_kind_of(result) == MICA_AFFINE_CONSTANT && value == 0)
      continue;
    if (mica_affine_kind_of(result) != MICA_AFFINE_DIMENSION || is_taken[value])
      return MICA_OP_ERROR(op, "needs each result of its permutation map to be {}a dimension of its own",
                           may_broadcast ? "0 or " : "");
    is_taken[value] = true;
  }
  return true;
}

// The bits in a scalar, or in the last dimension of a vector. Zero if that is not known, or too large to count.
static uint64_t row_bits(const mica_op *op, const mica_type *type) {
  const mica_type *scalar = mica_type_scalar(type);
  const bool is_complex = mica_type_kind_of(scalar) == MICA_TYPE_COMPLEX;
  const uint64_t width = mica_type_kind_of(scalar) == MICA_TYPE_INDEX ? mica_op_index_width(op)
                         : is_complex                                 ? 2 * mica_type_width(mica_type_element(scalar))
                                                                      : mica_type_width(scalar);
  const int64_t count = vector_rank(type) ? mica_type_shape(type)[vector_rank(type) - 1] : 1;
  uint64_t bits;
  return __builtin_mul_overflow(width, count, &bits) ? 0 : bits;
}

static bool verify_elements(const mica_op *op, const mica_type *vector, const mica_type *element) {
  const uint64_t bits = row_bits(op, element);
  if (bits && row_bits(op, vector) % bits)
    return MICA_OP_ERROR(op, "cannot fill the last dimension of {} with whole elements of type {}", vector, element);
  if (vector_rank(element) > vector_rank(vector))
    return MICA_OP_ERROR(op, "cannot hold elements of type {} in {}, which has fewer dimensions", element, vector);
  return !is_vector_type(element) || !mica_op_field(op, "mask") ||
         MICA_OP_ERROR(op, "can have no mask, since the elements of its base are vectors");
}

// A mask follows the base: it has the dimensions that the map gives, in the order that the base has them.
static const mica_type *mask_type_of(const mica_type *vector, const mica_attr *map) {
  mica_context *context = mica_type_context(vector);
  vector_shape shape = vector_shape_create(context, vector_rank(vector) + 1);
  const mica_attr *inverse = mica_affine_invert(map, true);
  for (size_t i = 0; i < mica_attr_child_count(inverse); i++) {
    const mica_attr *place = mica_attr_child(inverse, i);
    if (mica_affine_kind_of(place) == MICA_AFFINE_DIMENSION && (size_t)mica_affine_value(place) < vector_rank(vector))
      vector_shape_append(&shape, vector, (size_t)mica_affine_value(place));
  }
  if (!shape.rank)
    shape.sizes[shape.rank++] = 1;
  return vector_shape_type(shape, mica_type_int(context, 1));
}

static const mica_type *transfer_mask_type(const mica_op *op) {
  return mask_type_of(access_of(op).type, mica_op_attr(op, "permutation_map"));
}

static bool verify_transfer(const mica_op *op, const mica_type *vector, bool may_broadcast) {
  const mica_type *base = mica_op_field_type(op, "base");
  const mica_attr *map = mica_op_attr(op, "permutation_map");
  if (mica_dictionary_find(mica_op_discardable(op), mica_str_from("masked")))
    return MICA_OP_ERROR(op, "has the attribute 'masked', whose place 'in_bounds' has taken");
  if (!access_verify_indices(op) || !verify_elements(op, vector, mica_type_element(base)) ||
      !verify_map(op, map, base, may_broadcast))
    return false;
  const size_t rank = vector_rank(vector) - vector_rank(mica_type_element(base));
  if (mica_attr_child_count(map) != rank)
    return MICA_OP_ERROR(
        op, "needs a result in its permutation map for each dimension of {} that runs through its base", vector);
  const size_t flags = mica_attr_child_count(mica_op_attr(op, "in_bounds"));
  if (flags != rank)
    return MICA_OP_ERROR(op, "needs an entry in 'in_bounds' for each result of its permutation map, but has {}", flags);
  return !mica_op_field(op, "mask") || mica_op_field_type(op, "mask") == mask_type_of(vector, map) ||
         MICA_OP_ERROR(op, "needs a mask of type {}, but has {}", mask_type_of(vector, map),
                       mica_op_field_type(op, "mask"));
}

static bool verify_read(const mica_op *op) {
  const mica_type *padding = mica_op_field_type(op, "padding");
  if (!mica_type_is_a(padding, "number") && !is_vector_type(padding) && mica_type_kind_of(padding) != MICA_TYPE_DIALECT)
    return MICA_OP_ERROR(op, "reads elements of type {}, which no vector can hold", padding);
  return verify_transfer(op, mica_op_field_type(op, "result"), true);
}

static bool verify_write(const mica_op *op) {
  return verify_transfer(op, mica_op_field_type(op, "value"), false) && access_verify_result(op);
}

// Syntax

static bool parse_place(mica_parser *parser) {
  return mica_parse_operand(parser, "base") && mica_parse_token(parser, "[") &&
         mica_parse_operands(parser, "indices", NULL) && mica_parse_token(parser, "]");
}

static const mica_attr *none_in_bounds(mica_context *context, size_t count) {
  const mica_attr **flags = MICA_SCRATCH(context, const mica_attr *, count);
  for (size_t i = 0; i < count; i++)
    flags[i] = mica_attr_bool(context, false);
  return mica_attr_array(context, flags, count);
}

// Returns the permutation map, which by default is the base's last dimensions.
static const mica_attr *settle_map(mica_parser *parser, mica_loc loc, const mica_type *base, const mica_type *vector) {
  mica_context *context = mica_parser_context(parser);
  const mica_attr *map = mica_parser_attr(parser, "permutation_map");
  const size_t rank = vector_rank(vector) - vector_rank(mica_type_element(base));
  if (map && mica_attr_kind_of(map) != MICA_ATTR_AFFINE_MAP)
    return MICA_ERROR_AT(context, loc, "the permutation map must be an affine map, but is {}", map), NULL;
  if (!map && rank > mica_type_rank(base))
    return MICA_ERROR_AT(context, loc, "a transfer between {} and {} needs a permutation map", base, vector), NULL;
  map = map ? map : mica_affine_minor_identity(context, mica_type_rank(base), rank);
  mica_parser_set_attr(parser, "permutation_map", map);
  if (!mica_parser_attr(parser, "in_bounds"))
    mica_parser_set_attr(parser, "in_bounds", none_in_bounds(context, mica_attr_child_count(map)));
  return map;
}

// Reads from the mask on. The two types come in the order in which the elements move.
static bool parse_tail(mica_parser *parser, const mica_type **base, bool is_write) {
  const bool has_mask = mica_parser_accept(parser, ",");
  if ((has_mask && !mica_parse_operand(parser, "mask")) || !mica_parse_attr_dict(parser, false) ||
      !mica_parse_token(parser, ":"))
    return false;
  const mica_loc loc = mica_parser_loc(parser);
  const mica_type *from = mica_parse_type(parser);
  const mica_type *to = from && mica_parse_token(parser, ",") ? mica_parse_type(parser) : NULL;
  if (!to)
    return false;
  const mica_type *vector = is_write ? from : to;
  *base = is_write ? to : from;
  if (!is_vector_type(vector))
    return MICA_ERROR_AT(mica_parser_context(parser), loc, "expected a vector type, but found {}", vector);
  if (!mica_type_is_shaped(*base) || is_vector_type(*base) || mica_type_rank(*base) == MICA_UNRANKED)
    return MICA_ERROR_AT(mica_parser_context(parser), loc, "expected a ranked memref or tensor, but found {}", *base);
  const mica_attr *map = settle_map(parser, loc, *base, vector);
  if (!map)
    return false;
  mica_parser_add_types(parser, "base", base, 1);
  mica_parser_add_types(parser, is_write ? "value" : "result", &vector, 1);
  if (has_mask)
    mica_parser_add_types(parser, "mask", (const mica_type *[]){mask_type_of(vector, map)}, 1);
  return true;
}

static bool parse_read(mica_parser *parser) {
  const mica_type *base;
  return parse_place(parser) && mica_parse_token(parser, ",") && mica_parse_operand(parser, "padding") &&
         parse_tail(parser, &base, false);
}

static bool parse_write(mica_parser *parser) {
  const mica_type *base = NULL;
  if (!mica_parse_operand(parser, "value") || !mica_parse_token(parser, ",") || !parse_place(parser) ||
      !parse_tail(parser, &base, true))
    return false;
  mica_parser_add_types(parser, "result", &base, mica_type_kind_of(base) == MICA_TYPE_TENSOR);
  return true;
}

static void print_after(mica_printer *printer, const char *text, const mica_value *value) {
  if (!value)
    return;
  mica_print_text(printer, text);
  mica_print_value(printer, value);
}

static void print_transfer(mica_printer *printer, const mica_op *op) {
  const mica_vector_access access = access_of(op);
  const mica_type *base = mica_value_type(access.base);
  print_after(printer, " ", access.written);
  print_after(printer, access.written ? ", " : " ", access.base);
  mica_print_text(printer, "[");
  mica_print_values(printer, access.indices, mica_type_rank(base));
  mica_print_text(printer, "]");
  print_after(printer, ", ", access.written ? NULL : mica_op_field(op, "padding"));
  print_after(printer, ", ", access.mask);
  const char *elided[3] = {0}, **next = elided;
  if (mica_affine_is_minor_identity(mica_op_attr(op, "permutation_map")))
    *next++ = "permutation_map";
  if (mica_op_attr(op, "in_bounds") == none_in_bounds(mica_op_context(op), access.rank))
    *next = "in_bounds";
  mica_print_attr_dict(printer, op, elided, false);
  mica_print_text(printer, " : ");
  mica_print_type(printer, access.written ? access.type : base);
  mica_print_text(printer, ", ");
  mica_print_type(printer, access.written ? base : access.type);
}

// Tables

static bool infer_write(mica_relation *relation) {
  const mica_type *base = mica_relation_type(relation, "base", 0);
  return mica_type_kind_of(base) != MICA_TYPE_TENSOR || mica_relation_add_result(relation, "result", base);
}

// Whether a transfer stays within a dimension of the base, whatever its size: it is guarded, and starts at 0 or later.
static bool stops_at_end(const mica_vector_access *access, size_t dimension) {
  int64_t start;
  for (size_t i = 0; i < access->rank; i++)
    if (access->dimensions[i] == (int64_t)dimension && access->is_guarded[i])
      return mica_attr_get_int(mica_value_constant(access->indices[dimension]), &start) && start >= 0;
  return false;
}

static bool is_speculatable(const mica_op *op) {
  const mica_vector_access access = access_of(op);
  bool is_safe = is_tensor(access.base) && !access.mask && !masking_op(op) && access_keeps_elements(&access);
  for (size_t i = 0; is_safe && i < mica_op_field_count(op, "indices"); i++)
    is_safe = access_is_inside(&access, i) || stops_at_end(&access, i);
  return is_safe;
}

static const mica_speculation_interface speculation = {MICA_IMPLEMENT_SPECULATION, .is_speculatable = is_speculatable};
static const vector_maskable_interface read_masking = {VECTOR_IMPLEMENT_MASKABLE, .mask_type = transfer_mask_type,
                                                       .takes_passthru = true};
static const vector_maskable_interface write_masking = {VECTOR_IMPLEMENT_MASKABLE, .mask_type = transfer_mask_type};

static int64_t extent(const mica_op *op, size_t dimension) {
  const mica_vector_access access = access_of(op);
  return access_keeps_elements(&access) ? access_extent(&access, dimension) : MICA_DYNAMIC;
}

// The other loads and stores may run on into the next row, so they have no such interface.
static const mica_subscripts_interface subscripts = {MICA_IMPLEMENT_SUBSCRIPTS, .memref = "base", .indices = "indices",
                                                     .extent = extent};

#define MASK "mask?: vector<i1> & rank(1..)"
#define ATTRIBUTES "permutation_map: affine_map, in_bounds: array<bool>"

static const mica_op_def ops[] = {
    {MICA_OP("vector.transfer_read", "Reads a vector along some dimensions of a buffer or tensor."),
     .description = "For each dimension of the vector, `permutation_map` gives one of the base, or 0 to repeat an "
                    "element. By default they are the last ones. A dimension that is not marked `in_bounds` may pass "
                    "the end of the base, and is filled with `padding` there. So are the elements that the mask leaves "
                    "off, which has its dimensions in the order of the base. Any other access out of bounds is "
                    "undefined.",
     .operands = "base: B, indices*: index, padding: element(B), " MASK, .results = "result: vector",
     .where = "B: (memref | tensor) & @ranked", .attributes = ATTRIBUTES, .parse = parse_read, .print = print_transfer,
     .verify = verify_read, .fold = transfer_fold,
     .interfaces = ACCESS_INTERFACES(ACCESS_TRANSFER, &access_effects, &subscripts, &speculation, &read_masking)},
    {MICA_OP("vector.transfer_write", "Writes a vector along some dimensions of a buffer or tensor."),
     .description = "It writes where `vector.transfer_read` would read, and leaves out the elements that would be "
                    "padding. A buffer is changed in place, and a tensor gives another.",
     .operands = "value: vector, base: (memref | tensor) & @ranked, indices*: index, " MASK,
     .results = "result?: tensor", .attributes = ATTRIBUTES, .parse = parse_write, .print = print_transfer,
     .verify = verify_write, .infer_results = infer_write, .fold = transfer_fold,
     .interfaces = ACCESS_INTERFACES(ACCESS_TRANSFER, &access_effects, &subscripts, &speculation, &write_masking,
                                     &access_destination)},
    {0},
};

const mica_dialect_def vector_transfer_part = {MICA_DIALECT_PART, .ops = ops};
