// From a file of shaders to a Vulkan pipeline. Sets, bindings, descriptor types and push constants all come from Mica's
// reflection, so a caller names resources and never numbers them.
#ifndef EXAMPLE_PIPELINE_H
#define EXAMPLE_PIPELINE_H

#include "gpu.h"

#include <mica/spirv.h>

enum { MOST_STAGES = 2, MOST_SETS = 4, MOST_BINDINGS = 16 };

typedef struct program {
  gpu *gpu;
  VkShaderModule module;
  mica_reflection *reflection; // The caller destroys it.
} program;

typedef struct pipeline {
  gpu *gpu;
  const mica_reflect_entry *entries[MOST_STAGES];
  VkPipelineShaderStageCreateInfo stages[MOST_STAGES];
  uint32_t stage_count, set_count;
  VkDescriptorSet sets[MOST_SETS];
  VkPushConstantRange pushed;
  VkPipelineLayout layout;
} pipeline;

// `options` may be NULL.
program program_compile(gpu *card, const char *path, const mica_spirv_options *options);

// Lays out a pipeline for the entry points in `names`, which ends with NULL.
pipeline pipeline_lay_out(const program *shaders, const char *const *names);
// Each gives a value to the resource of that name.
void pipeline_set_buffer(const pipeline *self, const char *name, gpu_buffer buffer);
void pipeline_set_image(const pipeline *self, const char *name, VkDescriptorImageInfo image);
// Records the use of a finished pipeline, which the device then owns. `pushed` may be NULL if it takes no constants.
void pipeline_bind(const pipeline *self, VkPipelineBindPoint point, VkPipeline handle, const void *pushed);
// Runs a compute pipeline on at least this many threads, and waits for it.
void pipeline_dispatch(const pipeline *self, uint32_t width, uint32_t height, const void *pushed);

#endif
