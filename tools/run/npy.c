// A file is the magic string, two bytes of version, the length of the header (in two bytes for version 1, and then
// four), the header, and the raw elements. The header is a Python dictionary that gives their dtype, order and shape.
#include "npy.h"

#include "driver/input.h"
#include "driver/text.h"

#include <mica/core.h>
#include <mica/elements.h>
#include <mica/print.h>

#include <ctype.h>
#include <err.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char magic[] = "\x93NUMPY";

enum { VERSION_SIZE = 2, NEWEST_VERSION = 3, MOST_DIMENSIONS = 64, ALIGNMENT = 64, LARGEST_NUMBER = 8 };

// Dtypes

typedef struct dtype {
  char kind; // One of "biufc", or zero if NumPy has none.
  size_t part_size, parts;
} dtype;

static dtype dtype_of(const mica_type *element) {
  const size_t width = mica_type_width(element);
  const mica_float_format format = mica_type_float_format(element);
  if (mica_type_kind_of(element) == MICA_TYPE_COMPLEX) {
    const dtype part = dtype_of(mica_type_element(element));
    return (dtype){part.kind == 'f' && part.part_size > 2 ? 'c' : 0, part.part_size, 2};
  }
  if (format == MICA_FLOAT_F16 || format == MICA_FLOAT_F32 || format == MICA_FLOAT_F64)
    return (dtype){'f', width / 8, 1};
  if (!format && (width == 8 || width == 16 || width == 32 || width == 64))
    return (dtype){mica_type_signedness(element) == MICA_UNSIGNED ? 'u' : 'i', width / 8, 1};
  return (dtype){width == 1 ? 'b' : 0, 1, 1};
}

bool npy_can_hold(const mica_type *element) {
  return dtype_of(element).kind != 0;
}

// As NumPy's users know it, such as "float32". One that is no plain number stays as the file spells it.
static const char *dtype_name(const char *descr, mica_arena *arena) {
  static const char kinds[] = "iufc", *const names[] = {"int", "uint", "float", "complex"};
  const char *code = descr + strspn(descr, "<>|="), *kind = *code ? strchr(kinds, *code) : NULL;
  return strcmp(code, "b1") == 0 ? "bool"
         : kind ? mica_arena_printf(arena, "%s%lu", names[kind - kinds], 8 * strtoul(code + 1, NULL, 10))
                : mica_arena_printf(arena, "'%s'", descr);
}

// Reading

typedef struct header {
  char descr[16]; // The byte order, the kind and the size, as in "<f4".
  bool is_fortran_order;
  size_t rank;
  int64_t shape[MOST_DIMENSIONS];
} header;

// Where the value for a key, which is given in its quotes, starts. An empty string if there is none.
static const char *value_for(const char *dictionary, const char *key) {
  const char *found = strstr(dictionary, key);
  return found ? found + strlen(key) + strspn(found + strlen(key), ": ") : "";
}

// Python 2 put an `L` after each size.
static bool parse_shape(const char *text, header *read) {
  if (*text != '(')
    return false;
  errno = 0;
  text += 1 + strspn(text + 1, " ");
  for (char *end; isdigit((unsigned char)*text) && read->rank < MOST_DIMENSIONS; text = end + strspn(end, "L, "))
    read->shape[read->rank++] = strtoll(text, &end, 10);
  return *text == ')' && !errno;
}

// Returns what is wrong, or NULL.
static const char *parse_dictionary(char *text, header *read) {
  for (char *quote = text; (quote = strchr(quote, '"'));)
    *quote = '\'';
  const char *descr = value_for(text, "'descr'"), *order = value_for(text, "'fortran_order'");
  if (*descr == '[')
    return "its elements are records, not numbers";
  read->is_fortran_order = *order == 'T';
  const bool is_read = sscanf(descr, "'%15[^']", read->descr) == 1 && (*order == 'T' || *order == 'F') &&
                       parse_shape(value_for(text, "'shape'"), read);
  return is_read ? NULL : "its header is damaged";
}

// Takes all but the elements off `bytes`. Returns what is wrong, or NULL.
static const char *take_header(mica_str *bytes, header *read, mica_arena *arena) {
  if (text_take_prefix(bytes, "PK"))
    return "it is an archive of arrays, as `numpy.savez` writes; use `numpy.save`";
  if (!text_take_prefix(bytes, magic))
    return "it does not start as a NumPy array does";
  const int version = bytes->size ? bytes->data[0] : 1;
  if (version < 1 || version > NEWEST_VERSION)
    return "its format is none of the versions 1 to 3";
  const size_t start = VERSION_SIZE + (version == 1 ? sizeof(uint16_t) : sizeof(uint32_t));
  uint32_t length = 0;
  if (bytes->size >= start)
    memcpy(&length, bytes->data + VERSION_SIZE, start - VERSION_SIZE);
  if (bytes->size < start + length)
    return "it is cut short within its header";
  char *dictionary = memcpy(MICA_NEW(arena, char, length + (size_t)1), bytes->data + start, length);
  *bytes = (mica_str){bytes->data + start + length, bytes->size - start - length};
  return length && dictionary[length - 1] == '\n' ? parse_dictionary(dictionary, read) : "its header is damaged";
}

// A signless integer may be stored as signed or as unsigned.
static bool check_dtype(const char *path, const header *read, const mica_type *element, mica_arena *arena) {
  const dtype wanted = dtype_of(element);
  const char *descr = mica_arena_printf(arena, "%c%zu", wanted.kind, wanted.parts * wanted.part_size);
  const char *code = read->descr + strspn(read->descr, "<>|=");
  const bool may_be_unsigned = wanted.kind == 'i' && mica_type_signedness(element) == MICA_SIGNLESS;
  const bool agrees = (*code == wanted.kind || (*code == 'u' && may_be_unsigned)) && strcmp(code + 1, descr + 1) == 0;
  if (!agrees)
    warnx("error: cannot read %s: its dtype is %s, but %s needs %s", path, dtype_name(read->descr, arena),
          mica_type_text(element, arena).data, dtype_name(descr, arena));
  return agrees;
}

// Where the element with a row-major index lies if the first dimension varies fastest.
static uint64_t fortran_position(const header *read, uint64_t index) {
  uint64_t position = 0;
  for (size_t i = read->rank; i--; index /= (uint64_t)read->shape[i])
    position = position * (uint64_t)read->shape[i] + index % (uint64_t)read->shape[i];
  return position;
}

// The elements in row-major order and with their lowest bytes first.
static mica_str arrange(const char *data, uint64_t count, const header *read, dtype held, mica_arena *arena) {
  const size_t size = held.parts * held.part_size, total = count * size;
  const size_t flip = read->descr[0] == '>' ? held.part_size - 1 : 0; // Sizes are powers of two.
  if (!flip && !read->is_fortran_order && held.kind != 'b')
    return (mica_str){data, total};
  char *arranged = MICA_NEW(arena, char, total + 1);
  for (uint64_t i = 0; i < count; i++) {
    const char *element = data + size * (read->is_fortran_order ? fortran_position(read, i) : i);
    for (size_t byte = 0; byte < size; byte++)
      arranged[i * size + byte] = (char)(held.kind == 'b' ? *element != 0 : element[byte ^ flip]);
  }
  return (mica_str){arranged, total};
}

// Like `numpy.load`, this ignores what follows the array.
static const mica_attr *decode(const char *path, mica_str bytes, const mica_type *element, mica_arena *arena) {
  header read = {0};
  const char *fault = take_header(&bytes, &read, arena);
  if (fault)
    warnx("error: cannot read %s: %s", path, fault);
  if (fault || !check_dtype(path, &read, element, arena))
    return NULL;
  const mica_type *type = mica_type_tensor(element, read.shape, read.rank, NULL);
  const dtype held = dtype_of(element);
  const uint64_t count = (uint64_t)mica_type_element_count(type), present = bytes.size / held.parts / held.part_size;
  if (present >= count)
    return mica_attr_dense(type, arrange(bytes.data, count, &read, held, arena));
  warnx("error: cannot read %s: it is cut short, with only %" PRIu64 " of the elements of %s", path, present,
        mica_type_text(type, arena).data);
  return NULL;
}

const mica_attr *npy_read(const char *path, const mica_type *element) {
  mica_arena *arena = mica_arena_create(mica_type_context(element));
  const mica_str bytes = input_read(path, arena);
  const mica_attr *elements = bytes.data ? decode(path, bytes, element, arena) : NULL;
  mica_arena_destroy(arena);
  return elements;
}

// Writing

// Blanks and a line break pad the header, so that the elements are aligned.
static void write_header(FILE *file, dtype held, const int64_t *shape, size_t rank, mica_arena *arena) {
  mica_buffer *text = mica_buffer_create(arena);
  mica_buffer_printf(text, "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (", held.part_size > 1 ? '<' : '|',
                     held.kind, held.parts * held.part_size);
  for (size_t i = 0; i < rank; i++)
    mica_buffer_printf(text, "%s%" PRId64, i ? ", " : "", shape[i]);
  mica_buffer_printf(text, "%s), }", rank == 1 ? "," : "");
  const size_t start = strlen(magic) + VERSION_SIZE + sizeof(uint16_t);
  const size_t end = ((start + mica_buffer_text(text).size) / ALIGNMENT + 1) * ALIGNMENT;
  const uint16_t length = (uint16_t)(end - start);
  fprintf(file, "%s%c%c", magic, 1, 0);
  fwrite(&length, sizeof length, 1, file);
  fprintf(file, "%-*s\n", length - 1, mica_buffer_text(text).data);
}

// False if it is poison, or has a part that is.
static bool write_element(FILE *file, const mica_datum *element, dtype held) {
  char bytes[LARGEST_NUMBER];
  for (size_t i = 0; i < held.parts; i++) {
    mica_datum part = *element;
    if ((part.kind == MICA_DATUM_ARRAY && !mica_array_get(element->as.array, i, &part)) ||
        part.kind != MICA_DATUM_NUMBER)
      return false;
    mica_number_store(&part.as.number, bytes);
    fwrite(bytes, held.part_size, 1, file);
  }
  return true;
}

static bool refuse_poison(const char *name, const mica_array *array, uint64_t index, mica_arena *arena) {
  mica_buffer *place = mica_buffer_create(arena);
  uint64_t inner = array ? mica_array_count(array) : 1;
  for (size_t i = 0; array && i < mica_array_rank(array); i++, index %= inner) {
    inner /= (uint64_t)mica_array_shape(array)[i];
    mica_buffer_printf(place, "%s%" PRIu64 "%s", i ? ", " : " at [", index / inner,
                       i + 1 < mica_array_rank(array) ? "" : "]");
  }
  warnx("error: cannot save %s: the value is poison%s", name, mica_buffer_text(place).data);
  return false;
}

bool npy_write(FILE *file, const char *name, const mica_datum *value, const mica_type *type) {
  mica_arena *scratch = mica_context_scratch(mica_type_context(type));
  const mica_array *array = mica_type_is_shaped(type) && value->kind == MICA_DATUM_ARRAY ? value->as.array : NULL;
  const size_t rank = array ? mica_array_rank(array) : 0;
  const dtype held = dtype_of(mica_type_scalar(type));
  if (rank > MOST_DIMENSIONS) {
    warnx("error: cannot save %s: the value has %zu dimensions, and NumPy allows %d", name, rank, MOST_DIMENSIONS);
    return false;
  }
  write_header(file, held, array ? mica_array_shape(array) : NULL, rank, scratch);
  mica_datum element = *value;
  for (uint64_t i = 0; i < (array ? mica_array_count(array) : 1); i++) {
    if (array && !mica_array_get(array, i, &element)) {
      warnx("error: cannot save %s: its memory cannot be read after the run", name);
      return false;
    }
    if (!write_element(file, &element, held))
      return refuse_poison(name, array, i, scratch);
  }
  return true;
}
