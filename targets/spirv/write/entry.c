// An entry point: a variable for each resource, and a function that reads its inputs, runs and writes its outputs.
#include "writer.h"

uint32_t spirv_global(writer *w, mica_type_handle type, SpvStorageClass storage, mica_str name) {
  const uint32_t variable =
      spirv_define(w, DECLARATIONS, SpvOpVariable, spirv_pointer_type(w, type, storage), WORDS(storage));
  spirv_name(w, variable, name);
  spirv_append(w, INTERFACE, &variable, 1);
  return variable;
}

// Resources

static const mica_attr *setting(const mica_attr *attrs, const char *name) {
  return mica_dictionary_find(attrs, mica_str_from(name));
}

static uint32_t declare_resource(writer *w, mica_type_handle type, SpvStorageClass storage, const mica_attr *attrs) {
  const uint32_t variable = spirv_global(w, type, storage, mica_attr_string_value(setting(attrs, "shader.name")));
  if (storage != SpvStorageClassPushConstant) {
    EMIT(w, DECORATIONS, SpvOpDecorate, variable, SpvDecorationDescriptorSet,
         (uint32_t)mica_attr_int_value(setting(attrs, "shader.set")));
    EMIT(w, DECORATIONS, SpvOpDecorate, variable, SpvDecorationBinding,
         (uint32_t)mica_attr_int_value(setting(attrs, "shader.binding")));
  }
  return variable;
}

// What a pointer or array reference points to, and where that is.
static datum describe_buffer(writer *w, const mica_type *type, const mica_attr *attrs) {
  const mica_type *element = mica_shader_element(type);
  const bool is_array = mica_type_is(type, "shader.array_ref");
  datum place = {.storage = SpvStorageClassStorageBuffer, .layout = STD430};
  if (setting(attrs, "shader.push_constant"))
    place.storage = SpvStorageClassPushConstant;
  else if (!is_array && mica_shader_space_of(type) == MICA_SPACE_CONSTANT)
    place = (datum){.storage = SpvStorageClassUniform, .layout = STD140};
  place.pointee = spirv_handle(w, element, place.layout);
  const uint32_t stride = mica_shader_stride(element, (mica_shader_layout)place.layout);
  if (!stride)
    REFUSE(w, "{} cannot be in a buffer, since it is empty or takes 4 GiB or more", element);
  if (is_array)
    place.pointee =
        spirv_declare(w, &(mica_type_entry){MICA_ENTRY(MICA_ENTRY_ARRAY), .element = place.pointee, .stride = stride});
  return place;
}

// A buffer's variable must be a struct that nothing else holds: a copy of the one pointed to, or one around the rest.
static datum declare_buffer(writer *w, const mica_type *type, const mica_attr *attrs) {
  datum place = describe_buffer(w, type, attrs);
  const mica_type_entry *content = mica_type_registry_at(w->registry, place.pointee);
  const mica_type_member only = {mica_str_from(content->kind == MICA_ENTRY_ARRAY ? "elements" : "value"), place.pointee,
                                 0};
  const mica_type_entry wrapper = {MICA_ENTRY(MICA_ENTRY_STRUCT), .members = &only, .member_count = 1};
  const bool is_wrapped = content->kind != MICA_ENTRY_STRUCT;
  const mica_type_handle block = spirv_declare_block(w, is_wrapped ? &wrapper : content, place.storage);
  if (place.storage == SpvStorageClassStorageBuffer && mica_shader_space_of(type) == MICA_SPACE_CONSTANT)
    EMIT(w, DECORATIONS, SpvOpMemberDecorate, spirv_handle_id(w, block), 0, SpvDecorationNonWritable);
  place.id = place.buffer = declare_resource(w, block, place.storage, attrs);
  if (mica_shader_space_of(type) == MICA_SPACE_DEVICE)
    EMIT(w, COHERENCE, SpvOpDecorate, place.buffer, SpvDecorationCoherent);
  if (is_wrapped) {
    const uint32_t first = spirv_word(w, 0);
    place.id = spirv_define(w, BODY, SpvOpAccessChain, spirv_pointer_type(w, place.pointee, place.storage),
                            WORDS(place.buffer, first));
  } else {
    place.pointee = block;
  }
  return place;
}

static datum take_argument(writer *w, stage_side *inputs, const mica_type *type, const mica_attr *attrs) {
  if (mica_type_is(type, "generic.struct"))
    return (datum){.id = spirv_transfer(w, inputs, type, attrs, 0)};
  if (mica_shader_space_of(type) != MICA_SPACE_THREAD)
    return declare_buffer(w, type, attrs);
  const mica_type_handle handle = spirv_leaf_handle(w, type);
  return (datum){.id = declare_resource(w, handle, SpvStorageClassUniformConstant, attrs), .pointee = handle};
}

// The function

static void write_body(writer *w) {
  const mica_block *body = mica_op_entry(w->entry, 0);
  stage_side inputs = {.taken = mica_map_create(w->arena)}, outputs = {true, .taken = mica_map_create(w->arena)};
  for (size_t i = 0; i < mica_block_argument_count(body); i++) {
    const mica_value *argument = mica_block_argument(body, i);
    spirv_bind(
        w, argument,
        take_argument(w, &inputs, mica_value_type(argument), mica_attr_child(mica_op_attr(w->entry, "arg_attrs"), i)));
  }
  const mica_op *end = spirv_write_block(w, body);
  if (w->has_failed || !mica_op_operand_count(end))
    return;
  const mica_value *result = mica_op_operand(end, 0);
  spirv_transfer(w, &outputs, mica_value_type(result), mica_attr_child(mica_op_attr(w->entry, "res_attrs"), 0),
                 spirv_datum(w, result).id);
}

static void move_section(writer *w, section from, section to) {
  spirv_append(w, to, w->sections[from]->items, w->sections[from]->count);
  w->sections[from]->count = 0;
}

static void write_function(writer *w) {
  if (!w->void_type) {
    w->void_type = spirv_new_id(w);
    w->function_type = spirv_new_id(w);
    EMIT(w, DECLARATIONS, SpvOpTypeVoid, w->void_type);
    EMIT(w, DECLARATIONS, SpvOpTypeFunction, w->function_type, w->void_type);
  }
  w->function =
      spirv_define(w, FUNCTIONS, SpvOpFunction, w->void_type, WORDS(SpvFunctionControlMaskNone, w->function_type));
  w->label = spirv_new_id(w);
  EMIT(w, FUNCTIONS, SpvOpLabel, w->label);
  write_body(w);
  move_section(w, LOCALS, FUNCTIONS);
  move_section(w, BODY, FUNCTIONS);
  spirv_emit(w, FUNCTIONS, SpvOpReturn, NULL, 0);
  spirv_emit(w, FUNCTIONS, SpvOpFunctionEnd, NULL, 0);
}

static SpvExecutionModel write_modes(writer *w) {
  if (mica_op_is(w->entry, "shader.vertex"))
    return SpvExecutionModelVertex;
  if (mica_op_is(w->entry, "shader.fragment")) {
    EMIT(w, MODES, SpvOpExecutionMode, w->function, SpvExecutionModeOriginUpperLeft);
    return SpvExecutionModelFragment;
  }
  const mica_attr *stated = mica_op_attr(w->entry, "workgroup_size");
  uint32_t sizes[] = {1, 1, 1};
  for (size_t i = 0; i < mica_elements_count(stated); i++)
    sizes[i] = (uint32_t)mica_elements_int(stated, i);
  EMIT(w, MODES, SpvOpExecutionMode, w->function, SpvExecutionModeLocalSize, sizes[0], sizes[1], sizes[2]);
  return SpvExecutionModelGLCompute;
}

// A barrier orders the accesses to a buffer, but only if that is coherent do other threads see what was written.
static void settle_coherence(writer *w) {
  if (w->has_barrier)
    move_section(w, COHERENCE, DECORATIONS);
  w->sections[COHERENCE]->count = 0;
  w->has_barrier = false;
}

void spirv_write_entry(writer *w, const mica_op *entry) {
  const mica_str name = mica_attr_string_value(mica_symbol_name(entry));
  w->entry = w->op = entry;
  mica_map_clear(w->builtins);
  write_function(w);
  settle_coherence(w);
  spirv_name(w, w->function, name);
  const size_t start = spirv_begin(w, ENTRY_POINTS, SpvOpEntryPoint);
  spirv_append(w, ENTRY_POINTS, WORDS(write_modes(w), w->function));
  spirv_append_string(w, ENTRY_POINTS, name);
  move_section(w, INTERFACE, ENTRY_POINTS);
  spirv_end(w, ENTRY_POINTS, start);
}
