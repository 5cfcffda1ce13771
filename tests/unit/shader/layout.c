// std140 and std430, with figures worked out from the rules in the Vulkan specification.
#include "fixture.h"

#include <mica/shader.h>

#define STRUCT(fields) "!generic.struct<S {" fields "}>"

TEST_IN_CONTEXT(each_type_has_its_size_alignment_and_stride) {
  static const struct {
    const char *type;
    uint32_t figures[2][3];
  } samples[] = {
      {"i1", {{4, 4, 16}, {4, 4, 4}}},
      {"f16", {{2, 2, 16}, {2, 2, 2}}},
      {"vector<2xf32>", {{8, 8, 16}, {8, 8, 8}}},
      {"vector<3xf64>", {{24, 32, 32}, {24, 32, 32}}},
      {"!shader.array<f32, 3>", {{48, 16, 48}, {12, 4, 12}}},
      {"!shader.matrix<f32, 3, 2>", {{48, 16, 48}, {24, 8, 24}}},
      {"!shader.matrix<f32, 2, 3>", {{32, 16, 32}, {32, 16, 32}}},
      {STRUCT("a: f64, b: i8"), {{16, 16, 16}, {16, 8, 16}}},
      {"i37", {{0}}},
      {"vector<5xf32>", {{0}}},
      {STRUCT(""), {{0}}},
      {STRUCT("a: f32, b: !shader.sampler"), {{0}}},
      {"!shader.array<!shader.array<f64, 65536>, 8192>", {{0}}},
  };
  for (size_t i = 0; i < MICA_COUNT(samples); i++)
    for (mica_shader_layout layout = MICA_LAYOUT_STD140; layout <= MICA_LAYOUT_STD430; layout++) {
      const mica_type *type = parse_type(context, samples[i].type);
      const uint32_t found[] = {mica_shader_size(type, layout), mica_shader_alignment(type, layout),
                                mica_shader_stride(type, layout)};
      ck_assert_msg(!memcmp(found, samples[i].figures[layout], sizeof found), "%s: %u, %u, %u", samples[i].type,
                    found[0], found[1], found[2]);
    }
}

TEST_IN_CONTEXT(a_scalar_packs_behind_a_vector_of_three_but_not_behind_a_struct) {
  const mica_type *type =
      parse_type(context, STRUCT("a: vector<3xf32>, b: f32, c: " STRUCT("x: f32") ", d: f32, e: vector<2xf32>"));
  uint32_t offsets[5];
  ck_assert(mica_shader_offsets(type, MICA_LAYOUT_STD140, offsets));
  ck_assert_mem_eq(offsets, ((uint32_t[]){0, 12, 16, 32, 40}), sizeof offsets);
  ck_assert(mica_shader_offsets(type, MICA_LAYOUT_STD430, offsets));
  ck_assert_mem_eq(offsets, ((uint32_t[]){0, 12, 16, 20, 24}), sizeof offsets);
  ck_assert(!mica_shader_offsets(parse_type(context, "f32"), MICA_LAYOUT_STD430, offsets));
}
