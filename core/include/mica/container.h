// Byte buffers, vectors of any type and maps from strings, and the reading of tables that start with their size.
//
// Like the lists and maps of mica/memory.h, a container is made in an arena, counts towards the memory of that arena's
// context, and goes with the arena. It keeps its contents when the arena is rewound to a later mark.
#ifndef MICA_CONTAINER_H
#define MICA_CONTAINER_H

#include <mica/memory.h>

// A new string in an arena, as `printf` would write it.
__attribute__((format(printf, 2, 3))) static inline char *mica_arena_printf(mica_arena *arena_, const char *format_,
                                                                            ...) {
  __builtin_va_list arguments_;
  __builtin_va_start(arguments_, format_);
  const int length_ = __builtin_vsnprintf(NULL, 0, format_, arguments_);
  __builtin_va_end(arguments_);
  const size_t size_ = length_ > 0 ? (size_t)length_ + 1 : 1;
  char *text_ = MICA_NEW(arena_, char, size_);
  __builtin_va_start(arguments_, format_);
  __builtin_vsnprintf(text_, text_ ? size_ : 0, format_, arguments_);
  __builtin_va_end(arguments_);
  return text_;
}

// A buffer is a growing string.

typedef struct mica_buffer mica_buffer;

MICA_API mica_buffer *mica_buffer_create(mica_arena *arena);
// All that the buffer holds, with a zero byte after it. It moves when the buffer grows.
MICA_API mica_str mica_buffer_text(const mica_buffer *buffer);
MICA_API void mica_buffer_append(mica_buffer *buffer, mica_str text);
// Appends `size` zero bytes, for you to fill, and returns the first.
MICA_API char *mica_buffer_extend(mica_buffer *buffer, size_t size);
// Keeps the first `size` bytes.
MICA_API void mica_buffer_truncate(mica_buffer *buffer, size_t size);
// A `mica_write_fn` whose user data is a `mica_buffer *`. It gives up once the buffer's context has halted, as that
// does on passing its memory limit.
MICA_API bool mica_write_buffer(mica_str text, void *buffer);

// Appends as `printf` would. No argument may point into the buffer.
__attribute__((format(printf, 2, 3))) static inline void mica_buffer_printf(mica_buffer *buffer_, const char *format_,
                                                                            ...) {
  char start_[256];
  __builtin_va_list arguments_;
  __builtin_va_start(arguments_, format_);
  const int size_ = __builtin_vsnprintf(start_, sizeof start_, format_, arguments_);
  __builtin_va_end(arguments_);
  char *room_ = size_ > 0 ? mica_buffer_extend(buffer_, (size_t)size_) : NULL;
  if (room_ && (size_t)size_ < sizeof start_) {
    __builtin_memcpy(room_, start_, (size_t)size_);
  } else if (room_) {
    __builtin_va_start(arguments_, format_);
    __builtin_vsnprintf(room_, (size_t)size_ + 1, format_, arguments_);
    __builtin_va_end(arguments_);
  }
}

// A vector is a growing array of one type, which is always held by pointer:
//
//     MICA_VECTOR(int64_t) *sizes = mica_vector_create(arena);
//     MICA_VECTOR_PUSH(sizes, 4);
//
// Read and write its items directly, and lower `count` to drop the last ones. `items` moves when the vector grows, and
// may be NULL while there are none. The layout of these two fields is fixed; Mica's own follow them.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define MICA_VECTOR(type)                                                                                              \
  struct {                                                                                                             \
    type *items;                                                                                                       \
    size_t count;                                                                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

// An empty vector, to be kept as a `MICA_VECTOR(type) *`.
MICA_API void *mica_vector_create(mica_arena *arena);
// Appends copies of `count` items, or zeroed ones if `items` is NULL, and returns the first. `item_size` must be the
// same in every call on one vector.
MICA_API void *mica_vector_append(void *vector, const void *items, size_t count, size_t item_size);

// The same with the types checked, for an array and for one item. An item may be an initialiser in braces.
#define MICA_VECTOR_APPEND(vector, array, count)                                                                       \
  mica_vector_append(vector, 1 ? (array) : (vector)->items, count, sizeof *(vector)->items)
#define MICA_VECTOR_PUSH(vector, ...) MICA_VECTOR_APPEND(vector, ((__typeof__(*(vector)->items)[1]){__VA_ARGS__}), 1)

// A string map takes any bytes to pointers. It copies its keys, and keeps them in the order in which they came.

typedef struct mica_string_map mica_string_map;

// An entry stays where it is until its key is removed. A zero byte follows the key. Later releases may add fields.
typedef struct mica_string_entry {
  mica_str key;
  void *value;
} mica_string_entry;

// The bytes of a variable or an array, as a key. It must have no padding.
#define MICA_BYTES(object) ((mica_str){(const char *)&(object), sizeof(object)})

MICA_API mica_string_map *mica_string_map_create(mica_arena *arena);
// The value for `key`, or NULL.
MICA_API void *mica_string_map_get(const mica_string_map *map, mica_str key);
// Sets the value for a key of less than 4 GiB, and returns the value before. A NULL value removes the key.
MICA_API void *mica_string_map_set(mica_string_map *map, mica_str key, const void *value);
MICA_API size_t mica_string_map_count(const mica_string_map *map);
// The oldest entry, and the one after `entry`, or NULL. A loop also meets the keys that it adds.
MICA_API const mica_string_entry *mica_string_map_first(const mica_string_map *map);
MICA_API const mica_string_entry *mica_string_entry_next(const mica_string_entry *entry);

// A table that starts with its size (mica/base.h) may come from code that was built against another release of its
// header, in which it was shorter or longer.

// Copies a table into the `size` bytes at `copy`, with zero for the fields that it lacks. NULL lacks them all.
MICA_API void mica_table_read(void *copy, size_t size, const void *table);
// The table at `index` of an array, or NULL for the `{0}` that ends it, past which you must not ask. A NULL array is
// empty.
MICA_API const void *mica_table_at(const void *array, size_t index);

#endif
