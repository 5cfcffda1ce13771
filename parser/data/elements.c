// `dense<...>`, `sparse<...>` and `dense_resource<...>`.
//
// The type comes after the data. So the data is passed over at first, and once the type is known it is decoded
// straight into the constant pool, with no list of literals in between.
#include "data/data.h"

#include <mica/elements.h>

// One literal: a single element, or lists of them nested to some rank.
typedef struct element_reader {
  const mica_type *element;
  size_t step;  // The raw size of an element.
  bool is_text; // The elements are strings, and go on `parser->attrs`.
  char *data;   // A reservation in the pool.
  size_t count, capacity;
  size_t base;  // Where its shape starts in `parser->sizes`. A size is negative until a list has shown it.
  size_t level; // How many lists are open.
  bool has_rank;
} element_reader;

static size_t rank_of(const mica_parser *parser, const element_reader *reader) {
  return parser->sizes.count - reader->base;
}

static COLD bool refuse_ragged(mica_parser *parser) {
  return FAIL(parser, "the lists of elements must all be equally long and equally deep");
}

static bool read_element(mica_parser *parser, element_reader *reader) {
  reader->has_rank = true;
  if (UNLIKELY(reader->level != rank_of(parser, reader)))
    return refuse_ragged(parser);
  if (UNLIKELY(reader->count == reader->capacity))
    return FAIL(parser, "there are more elements than the type has room for");
  if (reader->is_text)
    return reader->count++, push_attr(parser, mica_parse_string(parser));
  return parse_raw_element(parser, reader->element, reader->data + reader->step * reader->count++);
}

// Returns anything but NULL if it succeeds.
static const mica_attr *read_list(mica_parser *parser, const void *hint) {
  element_reader *reader = (element_reader *)hint;
  if (reader->level == rank_of(parser, reader) && reader->has_rank)
    return refuse_ragged(parser), NULL;
  if (reader->level++ == rank_of(parser, reader))
    VECTOR_PUSH(parser->context, parser->sizes, -1);
  int64_t length = 0;
  accept(parser, '[');
  for (bool more = peek(parser) != ']'; more; more = accept(parser, ','), length++)
    if (!(peek(parser) == '[' ? parse_nested(parser, read_list, reader) != NULL : read_element(parser, reader)))
      return NULL;
  int64_t *size = &parser->sizes.items[reader->base + --reader->level];
  if (peek(parser) == ']' && *size >= 0 && *size != length)
    return refuse_ragged(parser), NULL;
  *size = length;
  reader->has_rank = true;
  return expect(parser, ']') ? as_attr(reader->element) : NULL;
}

// Not so a complex type whose parts are of a type variable.
static bool holds_numbers(const mica_type *element) {
  return type_raw_size(element) != 0;
}

// Reads a literal of at most `capacity` elements, and leaves its shape on the stack.
static bool read_literal(mica_parser *parser, const mica_type *element, size_t capacity, element_reader *reader) {
  *reader = (element_reader){element, type_raw_size(element), !holds_numbers(element), .base = parser->sizes.count};
  reader->capacity = peek(parser) == '[' ? capacity : 1;
  if (!reader->is_text &&
      !(reader->data = pool_reserve(parser->context, mica_parser_loc(parser), reader->capacity * reader->step)))
    return false;
  if (peek(parser) == '>' || (peek(parser) == '[' ? read_list(parser, reader) != NULL : read_element(parser, reader)))
    return true;
  pool_abandon(parser->context, reader->data);
  return false;
}

// Makes the attribute, or with a NULL type only lets go of the data.
static const mica_attr *finish_literal(mica_parser *parser, const element_reader *reader, const mica_type *type) {
  parser->sizes.count = reader->base;
  if (!type)
    return pool_abandon(parser->context, reader->data), NULL;
  if (!reader->is_text)
    return attr_dense_from_reservation(type, reader->data, reader->count * reader->step);
  parser->attrs.count -= reader->count;
  return mica_attr_dense_strings(type, parser->attrs.items + parser->attrs.count, reader->count);
}

// A tensor type of the shape that a literal has shown.
static const mica_type *shown_type(const mica_parser *parser, const element_reader *reader) {
  return mica_type_tensor(reader->element, parser->sizes.items + reader->base, rank_of(parser, reader), NULL);
}

// Hex data

// Each bit is an element, unless one byte of equal bits stands for them all.
static const mica_attr *unpack_bits(mica_parser *parser, place where, const mica_type *type, mica_str digits) {
  const uint64_t count = (uint64_t)mica_type_element_count(type);
  char *packed = arena_take(parser->scratch, digits.size / 2);
  if (!decode_hex(parser, where, digits, packed))
    return NULL;
  if (digits.size == 2 && (*packed == 0 || *packed == (char)0xFF))
    return mica_attr_dense(type, (mica_str){*packed ? "\1" : "", 1});
  if (digits.size / 2 != count / 8 + (count % 8 != 0))
    return FAIL_AT(parser, where, "{} bytes do not hold one bit for each element of {}", digits.size / 2, type), NULL;
  char *data = pool_reserve(parser->context, loc_of(parser, where), count);
  for (size_t i = 0; data && i < count; i++)
    data[i] = (char)((uint8_t)packed[i / 8] >> i % 8 & 1);
  return data ? attr_dense_from_reservation(type, data, count) : NULL;
}

static bool is_hex_next(const mica_parser *parser, const mica_type *element) {
  return peek(parser) == '"' && holds_numbers(element);
}

static const mica_attr *read_hex(mica_parser *parser, const mica_type *type) {
  const place where = here(parser);
  const mica_type *element = type_element(type);
  mica_str digits;
  if (!parse_hex_digits(parser, &digits))
    return NULL;
  if (mica_type_width(element) == 1)
    return unpack_bits(parser, where, type, digits);
  const size_t size = digits.size / 2, step = type_raw_size(element);
  if (size != step && (size % step || (int64_t)(size / step) != mica_type_element_count(type)))
    return FAIL_AT(parser, where, "{} bytes are neither one element of {} nor all of them", size, type), NULL;
  char *data = pool_reserve(parser->context, loc_of(parser, where), size);
  if (!data)
    return NULL;
  heap_prefault(data, size);
  if (!decode_hex(parser, where, digits, data))
    return pool_abandon(parser->context, data), NULL;
  return attr_dense_from_reservation(type, data, size);
}

// The three attributes

// Hex data may be most of the file, and one search for its end is the quickest way over it.
static const char *skip_data_string(mica_parser *parser, const char *quote) {
  const char *end = find_hex_end(parser, quote);
  return end && end[1] == '>' && end[-1] != '\\' ? end + 1 : skip_string(parser, quote);
}

// Passes over the data, up to its closing bracket or to where it has surely ended.
static bool skip_data(mica_parser *parser) {
  for (const char *text = parser->cursor.at;;) {
    text += strcspn(text, ">\"/\n:");
    const char *next = *text == '"' ? skip_data_string(parser, text) : skip_space(parser, text);
    if (!next)
      return false;
    if (next == text) {
      parser->cursor.at = parser->cursor.last_end = text;
      return expect(parser, '>');
    }
    text = next;
  }
}

static const mica_type *parse_shaped_type(mica_parser *parser, const mica_type *type, bool is_static) {
  if (!type && !expect(parser, ':'))
    return NULL;
  const place where = here(parser);
  if (!type && !(type = mica_parse_type(parser)))
    return NULL;
  if (!type_is_shaped(type))
    return FAIL_AT(parser, where, "elements need a tensor, vector or memref type, not {}", type), NULL;
  if (is_static && mica_type_element_count(type) == MICA_DYNAMIC)
    return FAIL_AT(parser, where, "elements need a static shape with fewer than 2 to the power 63 places, not {}",
                   type),
           NULL;
  return type;
}

// Reads the data of `type`, which has room for at most `most` elements.
typedef const mica_attr *(*data_fn)(mica_parser *parser, const mica_type *type, size_t most);

static const mica_attr *parse_data_and_type(mica_parser *parser, const mica_type *type, data_fn read) {
  const place where = here(parser);
  mica_parser_accept_keyword(parser);
  if (!expect(parser, '<'))
    return NULL;
  const cursor start = parser->cursor;
  if (!skip_data(parser))
    return NULL;
  const size_t most = (size_t)(parser->cursor.last_end - start.at) / 2;
  if (!(type = parse_shaped_type(parser, type, true)))
    return NULL;
  const cursor end = parser->cursor;
  parser->cursor = start;
  const mica_attr *attr = made(parser, where, read(parser, type, most));
  if (!attr || !expect(parser, '>'))
    return NULL;
  parser->cursor = end;
  return attr;
}

static const mica_attr *read_dense(mica_parser *parser, const mica_type *type, size_t most) {
  const place where = here(parser);
  const size_t count = (size_t)mica_type_element_count(type);
  element_reader reader;
  if (is_hex_next(parser, type_element(type)))
    return read_hex(parser, type);
  if (!read_literal(parser, type_element(type), count < most ? count : most, &reader))
    return NULL;
  const shaped_layout *shape = type_shaped_layout(type);
  const size_t rank = rank_of(parser, &reader);
  const bool fits =
      rank ? rank == shape->rank && !memcmp(shape->sizes, parser->sizes.items + reader.base, rank * sizeof(int64_t))
           : reader.count || !count;
  const mica_type *shown = !fits && rank ? shown_type(parser, &reader) : NULL;
  if (shown)
    FAIL_AT(parser, where, "these elements have the shape of {}, not of {}", shown, type);
  else if (!fits)
    FAIL_AT(parser, where, "the elements of {} are missing", type);
  return finish_literal(parser, &reader, fits ? type : NULL);
}

// A literal whose type is its own shape, or `plain` if it shows none.
static const mica_attr *read_unshaped(mica_parser *parser, const mica_type *plain, size_t most) {
  element_reader reader;
  if (!plain || !read_literal(parser, type_element(plain), most, &reader))
    return NULL;
  return finish_literal(parser, &reader, rank_of(parser, &reader) ? shown_type(parser, &reader) : plain);
}

static const mica_attr *read_sparse(mica_parser *parser, const mica_type *type, size_t most) {
  const bool is_empty = peek(parser) == '>';
  const int64_t shape[] = {!is_empty, (int64_t)mica_type_rank(type)};
  const mica_attr *indices =
      read_unshaped(parser, mica_type_tensor(mica_type_int(parser->context, 64), shape, 2, NULL), most);
  if (!indices || (!is_empty && !expect(parser, ',')))
    return NULL;
  if (!is_empty && peek(parser) == '>')
    return fail_expecting(parser, "the values"), NULL;
  const mica_type *plain = mica_type_tensor(type_element(type), mica_type_shape(mica_attr_type(indices)), 1, NULL);
  const bool is_hex = plain && is_hex_next(parser, type_element(type));
  return mica_attr_sparse(type, indices, is_hex ? read_hex(parser, plain) : read_unshaped(parser, plain, most));
}

const mica_attr *parse_dense(mica_parser *parser, const void *type) {
  return parse_data_and_type(parser, type, read_dense);
}

const mica_attr *parse_sparse(mica_parser *parser, const void *type) {
  return parse_data_and_type(parser, type, read_sparse);
}

const mica_attr *parse_dense_resource(mica_parser *parser, const void *type) {
  const place where = here(parser);
  mica_str name;
  mica_parser_accept_keyword(parser);
  if (!expect(parser, '<') || !parse_word_or_text(parser, "a resource's name", &name) || !expect(parser, '>') ||
      !(type = parse_shaped_type(parser, type, false)))
    return NULL;
  return made(parser, where, mica_attr_dense_resource(type, name));
}
