// From the IR's types to entries of the type registry, and from those to declarations.
//
// Structs, arrays and pointers are declared for each entry. A leaf may be declared only once, so one that has a name or
// a stride shares the id of the entry that has neither.
#include "writer.h"

enum { HAS_BOOLEANS = 1, HAS_BYTES = 2, HAS_HALVES = 4 };
enum { MOST_MEMBERS = 16383, DEEPEST_STRUCT = 255 };

typedef struct declaration {
  uint32_t id;
  uint32_t contents; // What it holds at any depth.
  uint32_t depth;
} declaration;

static const mica_type_entry *entry_at(const writer *w, mica_type_handle handle) {
  return mica_type_registry_at(w->registry, handle);
}

static const declaration *declaration_of(const writer *w, mica_type_handle handle) {
  return mica_list_at(w->declared, handle);
}

uint32_t spirv_handle_id(const writer *w, mica_type_handle handle) {
  return declaration_of(w, handle)->id;
}

uint32_t spirv_width(const mica_type *type) {
  const mica_type *scalar = mica_type_scalar(type);
  return mica_type_kind_of(scalar) == MICA_TYPE_INDEX || mica_type_is(scalar, "shader.enum") ? 32
                                                                                             : mica_type_width(scalar);
}

const mica_type *spirv_with_width(const mica_type *type, uint32_t width) {
  return mica_type_with_scalar(type, mica_type_int(mica_type_context(type), width));
}

size_t spirv_part_count(const mica_type *type) {
  return mica_struct_field_count(type) + mica_shader_length(type);
}

const mica_type *spirv_part_type(const mica_type *type, size_t index) {
  return mica_shader_length(type) ? mica_shader_element(type) : mica_struct_field_type(type, index);
}

// Declarations

mica_type_handle spirv_leaf_handle(writer *w, const mica_type *type) {
  return spirv_declare(w, &(mica_type_entry){MICA_ENTRY(MICA_ENTRY_LEAF), .type = type});
}

static void declare_number(writer *w, const mica_type *type, declaration *made) {
  const uint32_t width = mica_type_width(type);
  const bool is_float = mica_type_kind_of(type) == MICA_TYPE_FLOAT;
  made->contents = width == 1 ? HAS_BOOLEANS : width == 8 ? HAS_BYTES : width == 16 ? HAS_HALVES : 0;
  if (width == 8)
    spirv_require(w, SpvCapabilityInt8);
  if (width == 16)
    spirv_require(w, is_float ? SpvCapabilityFloat16 : SpvCapabilityInt16);
  if (width == 64)
    spirv_require(w, is_float ? SpvCapabilityFloat64 : SpvCapabilityInt64);
  if (is_float)
    EMIT(w, DECLARATIONS, SpvOpTypeFloat, made->id, width);
  else if (width == 1)
    EMIT(w, DECLARATIONS, SpvOpTypeBool, made->id);
  else
    EMIT(w, DECLARATIONS, SpvOpTypeInt, made->id, width, 0);
}

static void declare_image(writer *w, const mica_type *texture, uint32_t id, uint32_t texel) {
  static const SpvDim dimensions[] = {SpvDim1D, SpvDim2D, SpvDim3D, SpvDimCube};
  const SpvDim dimension = dimensions[mica_attr_int_value(mica_type_parameter(texture, "shape"))];
  if (dimension == SpvDim1D)
    spirv_require(w, SpvCapabilitySampled1D);
  EMIT(w, DECLARATIONS, SpvOpTypeImage, id, texel, dimension, 0, 0, 0, 1, SpvImageFormatUnknown);
}

static void declare_leaf(writer *w, const mica_type *type, declaration *made) {
  const bool is_sampled_image = mica_type_kind_of(type) == MICA_TYPE_TUPLE;
  const mica_type *element =
      is_sampled_image ? mica_attr_as_type(mica_attr_child(mica_type_as_attr(type), 0)) : mica_shader_element(type);
  const declaration part = element ? *declaration_of(w, spirv_leaf_handle(w, element)) : (declaration){0};
  *made = (declaration){spirv_new_id(w), part.contents, 0};
  if (is_sampled_image)
    EMIT(w, DECLARATIONS, SpvOpTypeSampledImage, made->id, part.id);
  else if (mica_shader_length(type))
    EMIT(w, DECLARATIONS, mica_type_is(type, "shader.matrix") ? SpvOpTypeMatrix : SpvOpTypeVector, made->id, part.id,
         mica_shader_length(type));
  else if (element)
    declare_image(w, type, made->id, part.id);
  else if (mica_type_is(type, "shader.sampler"))
    EMIT(w, DECLARATIONS, SpvOpTypeSampler, made->id);
  else
    declare_number(w, type, made);
}

static void declare_array(writer *w, const mica_type_entry *entry, declaration *made) {
  const declaration element = *declaration_of(w, entry->element);
  const uint32_t length = entry->length ? spirv_word(w, entry->length) : 0;
  *made = (declaration){spirv_new_id(w), element.contents, element.depth};
  if (length)
    EMIT(w, DECLARATIONS, SpvOpTypeArray, made->id, element.id, length);
  else
    EMIT(w, DECLARATIONS, SpvOpTypeRuntimeArray, made->id, element.id);
  if (entry->stride)
    EMIT(w, DECORATIONS, SpvOpDecorate, made->id, SpvDecorationArrayStride, entry->stride);
}

// The layout of a matrix is stated on the member that holds it, also through arrays.
static void describe_member(writer *w, uint32_t id, uint32_t index, const mica_type_member *member) {
  const size_t start = spirv_begin(w, NAMES, SpvOpMemberName);
  spirv_append(w, NAMES, WORDS(id, index));
  spirv_append_string(w, NAMES, member->name);
  spirv_end(w, NAMES, start);
  if (member->offset == MICA_OFFSET_NONE)
    return;
  EMIT(w, DECORATIONS, SpvOpMemberDecorate, id, index, SpvDecorationOffset, member->offset);
  const mica_type_entry *inner = entry_at(w, member->type);
  while (inner->kind == MICA_ENTRY_ARRAY)
    inner = entry_at(w, inner->element);
  if (inner->stride) {
    EMIT(w, DECORATIONS, SpvOpMemberDecorate, id, index, SpvDecorationColMajor);
    EMIT(w, DECORATIONS, SpvOpMemberDecorate, id, index, SpvDecorationMatrixStride, inner->stride);
  }
}

static void declare_struct(writer *w, const mica_type_entry *entry, declaration *made) {
  made->id = spirv_new_id(w);
  spirv_name(w, made->id, entry->name);
  const size_t start = spirv_begin(w, DECLARATIONS, SpvOpTypeStruct);
  spirv_append(w, DECLARATIONS, &made->id, 1);
  for (uint32_t i = 0; i < entry->member_count; i++) {
    const declaration *member = declaration_of(w, entry->members[i].type);
    made->contents |= member->contents;
    made->depth = member->depth >= made->depth ? member->depth + 1 : made->depth;
    spirv_append(w, DECLARATIONS, &member->id, 1);
    describe_member(w, made->id, i, &entry->members[i]);
  }
  spirv_end(w, DECLARATIONS, start);
  if (entry->member_count > MOST_MEMBERS || made->depth > DEEPEST_STRUCT)
    REFUSE(w, "a struct has at most {} fields, and structs nest at most {} deep", MOST_MEMBERS, DEEPEST_STRUCT);
}

static mica_type_handle declare_once(writer *w, mica_type_handle handle) {
  if (handle < mica_list_count(w->declared))
    return handle;
  declaration *made = MICA_NEW(w->arena, declaration, 1);
  mica_list_push(w->declared, made);
  const mica_type_entry *entry = entry_at(w, handle);
  if (entry->kind == MICA_ENTRY_STRUCT) {
    declare_struct(w, entry, made);
  } else if (entry->kind == MICA_ENTRY_ARRAY) {
    declare_array(w, entry, made);
  } else if (entry->kind == MICA_ENTRY_POINTER) {
    made->id = spirv_new_id(w);
    EMIT(w, DECLARATIONS, SpvOpTypePointer, made->id, entry->space, spirv_handle_id(w, entry->element));
  } else if (entry->name.size || entry->stride) {
    *made = *declaration_of(w, spirv_leaf_handle(w, entry->type));
  } else {
    declare_leaf(w, entry->type, made);
  }
  return handle;
}

mica_type_handle spirv_declare(writer *w, const mica_type_entry *entry) {
  return declare_once(w, mica_type_registry_get(w->registry, entry));
}

mica_type_handle spirv_declare_block(writer *w, const mica_type_entry *entry, SpvStorageClass storage) {
  const mica_type_handle handle = declare_once(w, mica_type_registry_append(w->registry, entry));
  const declaration *block = declaration_of(w, handle);
  const bool is_pushed = storage == SpvStorageClassPushConstant, is_uniform = storage == SpvStorageClassUniform;
  EMIT(w, DECORATIONS, SpvOpDecorate, block->id, SpvDecorationBlock);
  if (block->contents & HAS_BYTES)
    spirv_require(w, is_pushed    ? SpvCapabilityStoragePushConstant8
                     : is_uniform ? SpvCapabilityUniformAndStorageBuffer8BitAccess
                                  : SpvCapabilityStorageBuffer8BitAccess);
  if (block->contents & HAS_HALVES)
    spirv_require(w, is_pushed    ? SpvCapabilityStoragePushConstant16
                     : is_uniform ? SpvCapabilityUniformAndStorageBuffer16BitAccess
                                  : SpvCapabilityStorageBuffer16BitAccess);
  return handle;
}

// Entries

static bool is_scalar(const mica_type *type) {
  const uint32_t width = spirv_width(type);
  if (mica_type_kind_of(type) == MICA_TYPE_FLOAT)
    return width >= 16 && type == mica_type_float(mica_type_context(type), width == 16   ? MICA_FLOAT_F16
                                                                           : width == 32 ? MICA_FLOAT_F32
                                                                                         : MICA_FLOAT_F64);
  return !mica_type_is_shaped(type) && mica_type_signedness(type) == MICA_SIGNLESS &&
         (width == 1 || width == 8 || width == 16 || width == 32 || width == 64);
}

// Goes on with a type that can be declared.
static mica_type_handle refuse_type(writer *w, const mica_type *type) {
  if (mica_type_is_primitive(type) || mica_type_kind_of(type) != MICA_TYPE_DIALECT)
    REFUSE(w, "there is no {}; there are i1, i8 to i64, f16 to f64, and vectors of two to four of them", type);
  else
    REFUSE(w, "a {} cannot be stored, be part of another value, or be chosen at run time", type);
  return spirv_leaf_handle(w, mica_type_int(w->context, 32));
}

static mica_type_handle numeric_handle(writer *w, const mica_type *type, layout how) {
  const mica_type *scalar = mica_type_scalar(type);
  const uint32_t lanes = mica_shader_length(type), width = spirv_width(type);
  if (!is_scalar(scalar) || (scalar != type && (lanes < 2 || lanes > 4)))
    return refuse_type(w, type);
  const bool is_float = mica_type_kind_of(scalar) == MICA_TYPE_FLOAT;
  const mica_type *stored = is_float ? type : spirv_with_width(type, width == 1 && how != PLAIN ? 32 : width);
  return spirv_declare(w, &(mica_type_entry){MICA_ENTRY(MICA_ENTRY_LEAF), .type = stored,
                                             .name = mica_attr_string_value(mica_type_parameter(scalar, "name"))});
}

static mica_type_handle sequence_handle(writer *w, const mica_type *type, layout how) {
  const mica_type *element = mica_shader_element(type);
  const mica_type_handle part = spirv_handle(w, element, how);
  const uint32_t stride = how == PLAIN ? 0 : mica_shader_stride(element, (mica_shader_layout)how);
  if (mica_type_is(type, "shader.matrix"))
    return spirv_declare(w, &(mica_type_entry){MICA_ENTRY(MICA_ENTRY_LEAF), .type = type, .stride = stride});
  return spirv_declare(w, &(mica_type_entry){MICA_ENTRY(MICA_ENTRY_ARRAY), .element = part,
                                             .length = mica_shader_length(type), .stride = stride});
}

static mica_type_handle struct_handle(writer *w, const mica_type *type, layout how) {
  const size_t count = mica_struct_field_count(type);
  mica_type_member *members = MICA_NEW(w->arena, mica_type_member, count);
  uint32_t *offsets = MICA_NEW(w->arena, uint32_t, count);
  const bool has_offsets = how != PLAIN && mica_shader_offsets(type, (mica_shader_layout)how, offsets);
  for (size_t i = 0; i < count; i++)
    members[i] =
        (mica_type_member){mica_struct_field_name(type, i), spirv_handle(w, mica_struct_field_type(type, i), how),
                           has_offsets ? offsets[i] : MICA_OFFSET_NONE};
  return spirv_declare(w, &(mica_type_entry){MICA_ENTRY(MICA_ENTRY_STRUCT), .name = mica_struct_name(type),
                                             .members = members, .member_count = count});
}

mica_type_handle spirv_handle(writer *w, const mica_type *type, layout how) {
  const uintptr_t known = (uintptr_t)mica_map_get(w->handles[how], type);
  if (known)
    return (mica_type_handle)(known - 1);
  const bool is_sequence = mica_shader_length(type) && !mica_type_is_shaped(type);
  const mica_type_handle handle = mica_type_is(type, "generic.struct") ? struct_handle(w, type, how)
                                  : is_sequence                        ? sequence_handle(w, type, how)
                                                                       : numeric_handle(w, type, how);
  mica_map_set(w->handles[how], type, (const void *)((uintptr_t)handle + 1));
  return handle;
}

uint32_t spirv_type(writer *w, const mica_type *type) {
  return spirv_handle_id(w, spirv_handle(w, type, PLAIN));
}

uint32_t spirv_pointer_type(writer *w, mica_type_handle pointee, SpvStorageClass storage) {
  return spirv_handle_id(
      w, spirv_declare(w, &(mica_type_entry){MICA_ENTRY(MICA_ENTRY_POINTER), .element = pointee, .space = storage}));
}

// Conversions

static mica_type_handle part_handle(const writer *w, mica_type_handle whole, size_t index) {
  const mica_type_entry *entry = entry_at(w, whole);
  return entry->kind == MICA_ENTRY_ARRAY ? entry->element : entry->members[index].type;
}

static uint32_t convert_parts(writer *w, uint32_t value, const mica_type *type, mica_type_handle from,
                              mica_type_handle to) {
  const size_t count = spirv_part_count(type);
  if (count > UINT16_MAX)
    return REFUSE(w, "{} has too many booleans to move at once", type);
  uint32_t *parts = MICA_NEW(w->arena, uint32_t, count);
  for (uint32_t i = 0; i < count && !w->has_failed; i++) {
    const mica_type_handle source = part_handle(w, from, i);
    const uint32_t part = spirv_define(w, BODY, SpvOpCompositeExtract, spirv_handle_id(w, source), WORDS(value, i));
    parts[i] = spirv_convert(w, part, spirv_part_type(type, i), source, part_handle(w, to, i));
  }
  return spirv_define(w, BODY, SpvOpCompositeConstruct, spirv_handle_id(w, to), parts, count);
}

uint32_t spirv_convert(writer *w, uint32_t value, const mica_type *type, mica_type_handle from, mica_type_handle to) {
  if (w->has_failed || spirv_handle_id(w, from) == spirv_handle_id(w, to))
    return value;
  const bool has_booleans = declaration_of(w, from)->contents & HAS_BOOLEANS;
  if (!has_booleans && !(declaration_of(w, to)->contents & HAS_BOOLEANS))
    return spirv_define(w, BODY, SpvOpCopyLogical, spirv_handle_id(w, to), &value, 1);
  if (entry_at(w, from)->kind != MICA_ENTRY_LEAF)
    return convert_parts(w, value, type, from, to);
  const mica_type *words = spirv_with_width(type, 32);
  return has_booleans ? spirv_resize(w, value, type, words, false)
                      : COMPUTE(w, SpvOpINotEqual, type, value, spirv_integer(w, words, 0));
}
