// Shaders for the tests, compiled from text by glslang or spirv-as, and short ways to look at their
// reflections. Text that these functions return is valid until the next call.
#ifndef MICA_TESTS_SHADERS_H
#define MICA_TESTS_SHADERS_H

#include "test.h"

#include <mica/reflect.h>

#define OPTIONS(...) (&(mica_reflect_options){MICA_REFLECT_OPTIONS, __VA_ARGS__})
#define EVERYTHING OPTIONS(.reference_all_resources = true)
#define GIVEN(spec_id, value) ((mica_reflect_specialization[]){{MICA_REFLECT_SPECIALIZATION(spec_id), value}, {0}})

typedef struct binary {
  size_t size;
  uint32_t words[1 << 18];
} binary;

// Each of these overwrites the binary that the one before returned.
binary *compile(const char *stage, const char *flags, const char *glsl);
binary *assemble(const char *text);

// A compute shader `%main` with `%void`, `%bool`, `%int`, `%uint`, `%float` and the unsigned constants `%one`
// and `%two`.
binary *assemble_compute(const char *annotations, const char *globals, const char *body);

// The text of `format` for each number from 1 to `count`, given as `%1$d`, with the one before it as `%2$d`.
const char *repeated(const char *first, const char *format, int count, const char *last);

mica_reflection *reflect(const binary *shader, const mica_reflect_options *options);
const mica_reflect_variable *find(const mica_reflection *reflection, const char *name);

// The names of the variables, with `|` between entry points and `-` for no name.
const char *names(const binary *shader, const mica_reflect_options *options);

// The JSON without white space, with `'` for `"`.
const char *json(const binary *shader, const mica_reflect_options *options);

// The table, with each run of spaces as one.
const char *table(const binary *shader, const mica_reflect_options *options);

// "word N: cause", or the cause alone.
const char *refusal(const binary *shader, const mica_reflect_options *options);

#endif
