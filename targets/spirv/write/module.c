// From a module to a whole binary, which is then written or reflected.
#include "writer.h"

#include <mica/pass.h>
#include <mica/spirv.h>

enum { VERSION_1_5 = 0x00010500 };

static writer *create_writer(mica_arena *arena) {
  writer *w = MICA_NEW(arena, writer, 1);
  *w = (writer){.context = mica_arena_context(arena),
                .arena = arena,
                .symbols = mica_symbols_create(arena),
                .registry = mica_type_registry_create(arena, 0),
                .declared = mica_list_create(arena)};
  mica_map **maps[] = {&w->handles[STD140], &w->handles[STD430], &w->handles[PLAIN], &w->constants,
                       &w->specializations, &w->translations,    &w->data,           &w->builtins,
                       &w->open_functions};
  for (size_t i = 0; i < MICA_COUNT(maps); i++)
    *maps[i] = mica_map_create(arena);
  for (size_t i = 0; i < SECTION_COUNT; i++)
    w->sections[i] = mica_vector_create(arena);
  spirv_require(w, SpvCapabilityShader);
  EMIT(w, MEMORY_MODEL, SpvOpMemoryModel, SpvAddressingModelLogical, SpvMemoryModelGLSL450);
  return w;
}

static bool is_entry(const mica_op *op) {
  return mica_op_is(op, "shader.vertex") || mica_op_is(op, "shader.fragment") || mica_op_is(op, "shader.compute");
}

// The binary, in the arena. It is empty after a diagnostic.
static mica_str translate(mica_arena *arena, const mica_op *module) {
  writer *w = create_writer(arena);
  w->op = module;
  MICA_EACH_OP (op, mica_op_entry(module, 0))
    if (is_entry(op) && !w->has_failed)
      spirv_write_entry(w, op);
  if (!w->entry)
    REFUSE(w, "it holds no 'shader.vertex', 'shader.fragment' or 'shader.compute'");
  spirv_append(w, BODY, WORDS(SpvMagicNumber, VERSION_1_5, 0, w->last_id + 1, 0));
  for (section from = CAPABILITIES; from <= FUNCTIONS; from++)
    spirv_append(w, BODY, w->sections[from]->items, w->sections[from]->count);
  const word_list *binary = w->sections[BODY];
  return w->has_failed ? (mica_str){0} : (mica_str){(const char *)binary->items, binary->count * sizeof *binary->items};
}

static mica_str compile(mica_arena *arena, const mica_op *module, const mica_spirv_options *given) {
  mica_spirv_options options;
  mica_table_read(&options, sizeof options, given);
  if (!mica_op_is(module, "builtin.module"))
    return MICA_OP_ERROR(module, "cannot be written as SPIR-V: only a module can"), (mica_str){0};
  mica_op *copy = mica_op_verify(module) ? mica_op_clone(module, NULL) : NULL;
  const bool is_ready = copy && mica_shader_set_target(copy) && mica_generic_instantiate(copy) &&
                        (options.unoptimized || mica_op_run_passes(copy, "O2"));
  mica_arena *scratch = mica_context_scratch(mica_op_context(module));
  const mica_mark mark = mica_arena_mark(scratch);
  const mica_str binary = is_ready ? translate(arena, copy) : (mica_str){0};
  mica_arena_rewind(scratch, mark);
  if (copy)
    mica_op_erase(copy);
  return binary;
}

bool mica_spirv_write(const mica_op *module, const mica_spirv_options *options, mica_write_fn write, void *user_data) {
  if (module && !write)
    return MICA_ERROR_AT(mica_op_context(module), MICA_LOC_UNKNOWN, "mica_spirv_write was given a null 'write'");
  if (!module)
    return false;
  mica_arena *arena = mica_arena_create(mica_op_context(module));
  const mica_str binary = compile(arena, module, options);
  const bool is_written = binary.size && write(binary, user_data);
  mica_arena_destroy(arena);
  return is_written;
}

typedef struct reflection_request {
  const mica_op *module;
  const mica_reflect_options *options;
  mica_reflection *reflection;
} reflection_request;

static bool reflect_binary(mica_str binary, void *user_data) {
  reflection_request *request = user_data;
  mica_reflect_error error;
  request->reflection = mica_reflection_create(binary.data, binary.size, request->options, &error);
  return request->reflection || MICA_OP_ERROR(request->module, "cannot be reflected: {}", (const char *)error.cause);
}

mica_reflection *mica_spirv_reflect(const mica_op *module, const mica_spirv_options *options,
                                    const mica_reflect_options *reflect_options) {
  reflection_request request = {module, reflect_options, NULL};
  mica_spirv_write(module, options, reflect_binary, &request);
  return request.reflection;
}
