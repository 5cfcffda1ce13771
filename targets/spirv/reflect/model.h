// What a reflection holds once its binary has been read. Nothing here changes afterwards, except the count of
// owners.
#ifndef MICA_REFLECT_MODEL_H
#define MICA_REFLECT_MODEL_H

#include <mica/container.h>
#include <mica/memory.h>
#include <mica/reflect.h>

#include <spirv/unified1/spirv.h>
#include <stdatomic.h>

#define NONE MICA_REFLECT_NONE

enum {
  // Every recursion over types is bounded by this. It leaves room for SPIR-V's 255 nested structs, each in an
  // array.
  REFLECT_MAX_DEPTH = 512,
  // Types share their parts, so a small binary can describe a huge tree. A cost estimates the bytes of
  // writing it out.
  REFLECT_MAX_COST = 64 << 20,
  REFLECT_NODE_COST = 64,
  REFLECT_INDENT_COST = 16,
  REFLECT_PROPERTY_COUNT = MICA_REFLECT_ENCODING + 1,
};

typedef struct reflect_member {
  mica_str name;
  const mica_reflect_type *type;
  uint64_t offset, location, component;
} reflect_member;

// A reason to refuse a type, kept until a listed variable turns out to have that type.
typedef struct reflect_fault {
  size_t word;
  const char *cause;
} reflect_fault;

struct mica_reflect_type {
  mica_reflect_kind kind;
  mica_str name;
  uint64_t properties[REFLECT_PROPERTY_COUNT];
  const mica_reflect_type *element;
  const reflect_member *members;
  size_t member_count;
  size_t pointer_number; // Dense among the reflection's pointers.
  bool is_buffer_block, has_built_in;
  mica_descriptor_access member_access;

  // These sum up the tree below the type, which stops at pointers.
  uint64_t hash, depth, nodes, cost;
  reflect_fault fault;
};

// All of a variable that is a number. It has no padding, so it is compared and hashed as bytes.
typedef struct reflect_facts {
  uint64_t kind, location, component, blend_index, set, binding, count, attachment_index, spec_id, spec_value, access;
  int64_t descriptor_type;
} reflect_facts;

struct mica_reflect_variable {
  mica_reflection *owner;
  mica_str name;
  const mica_reflect_type *type;
  reflect_facts facts;
  bool is_located_by_members; // An input or output block with no location of its own.
  reflect_fault fault;
};

typedef struct reflect_mode_operand {
  uint64_t value, spec_id;
} reflect_mode_operand;

struct mica_reflect_mode {
  uint32_t kind;
  size_t operand_count;
  reflect_mode_operand *operands;
};

struct mica_reflect_entry {
  mica_str name;
  uint32_t model;
  size_t mode_count, variable_count;
  mica_reflect_mode *modes;
  const mica_reflect_variable **variables;
};

struct mica_reflection {
  atomic_size_t owners; // The caller, and each copy of a variable.
  mica_arena *arena;    // Of no context. It holds the reflection too.
  size_t entry_count, pointer_count;
  mica_reflect_entry *entries;
};

// compare.c. Hashes a type whose children have their hashes.
uint64_t reflect_type_hash(const mica_reflect_type *type);

// spelling.c. The words that the JSON and the table share.
typedef struct reflect_spelling {
  char text[128];
} reflect_spelling;

reflect_spelling reflect_spell(const char *format, ...) __attribute__((format(printf, 1, 2)));
reflect_spelling reflect_spell_model(uint32_t model);
reflect_spelling reflect_spell_mode(uint32_t mode);
reflect_spelling reflect_spell_descriptor(const reflect_facts *facts);
reflect_spelling reflect_spell_type(const mica_reflect_type *type);

// scalar_text.c. The bits of a boolean or number, from and to text.
bool reflect_parse_scalar(const mica_reflect_type *type, const char *text, uint64_t *bits);
reflect_spelling reflect_spell_float_type(const mica_reflect_type *type);
reflect_spelling reflect_spell_scalar(const mica_reflect_type *type, uint64_t bits);

static inline bool reflect_is_scalar(const mica_reflect_type *type) {
  return type->kind >= MICA_REFLECT_BOOLEAN && type->kind <= MICA_REFLECT_FLOAT;
}

// The bits of a scalar, between 1 and 64.
static inline unsigned reflect_width(const mica_reflect_type *type) {
  return type->kind == MICA_REFLECT_BOOLEAN          ? 1
         : type->properties[MICA_REFLECT_WIDTH] < 64 ? (unsigned)type->properties[MICA_REFLECT_WIDTH]
                                                     : 64;
}

static inline uint64_t reflect_truncate(uint64_t bits, unsigned width) {
  return bits & UINT64_MAX >> (64 - width);
}

static inline int64_t reflect_sign_extend(uint64_t bits, unsigned width) {
  return (int64_t)(bits << (64 - width)) >> (64 - width);
}

#endif
