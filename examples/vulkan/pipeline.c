// Compiling shaders with Mica, and building a pipeline layout from what it reflects.
#include "pipeline.h"

#include <mica/core.h>
#include <mica/dialects.h>
#include <mica/parse.h>
#include <mica/print.h>

#include <spirv/unified1/spirv.h>

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

static void load_binary(program *made, mica_str binary) {
  const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                         .codeSize = binary.size,
                                         .pCode = (const uint32_t *)binary.data};
  CHECK(vkCreateShaderModule(made->gpu->device, &info, NULL, &made->module));
  gpu_own(made->gpu, VK_OBJECT_TYPE_SHADER_MODULE, made->module);
  mica_reflect_error error;
  made->reflection = mica_reflection_create(binary.data, binary.size, NULL, &error);
  if (!made->reflection)
    errx(1, "%s", error.cause);
}

program program_compile(gpu *g, const char *path, const mica_spirv_options *options) {
  mica_context *context = mica_context_create(NULL);
  mica_session *session = mica_context_session(context);
  mica_session_set_handler(session, mica_diagnostic_to_file, stderr);
  const mica_source *source = mica_dialect_register_all(context) ? mica_session_open_source(session, path) : NULL;
  mica_buffer *binary = mica_buffer_create(mica_context_arena(context));
  if (!source || !mica_spirv_write(mica_parse_source(context, source), options, mica_write_buffer, binary))
    errx(1, "cannot compile %s", path);
  program made = {.gpu = g};
  load_binary(&made, mica_buffer_text(binary));
  mica_context_destroy(context);
  return made;
}

// The layout

typedef struct set_plan {
  VkDescriptorSetLayoutBinding bindings[MOST_BINDINGS];
  uint32_t count;
} set_plan;

static void add_stage(pipeline *p, const program *shaders, const char *name) {
  const mica_reflect_entry *entry;
  for (size_t i = 0; (entry = mica_reflection_entry(shaders->reflection, i)); i++)
    if (mica_str_is(mica_reflect_entry_name(entry), name))
      break;
  if (!entry || p->stage_count == MOST_STAGES)
    errx(1, "cannot use the entry point '%s'", name);
  const uint32_t model = mica_reflect_entry_model(entry);
  p->entries[p->stage_count] = entry;
  p->stages[p->stage_count++] =
      (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                        .stage = model == SpvExecutionModelVertex     ? VK_SHADER_STAGE_VERTEX_BIT
                                                 : model == SpvExecutionModelFragment ? VK_SHADER_STAGE_FRAGMENT_BIT
                                                                                      : VK_SHADER_STAGE_COMPUTE_BIT,
                                        .module = shaders->module,
                                        .pName = name};
}

// Stages that use one binding share it.
static void plan_descriptor(pipeline *p, set_plan *sets, const mica_reflect_variable *variable,
                            VkShaderStageFlags stage) {
  const uint32_t set = (uint32_t)mica_reflect_variable_set(variable);
  const uint32_t binding = (uint32_t)mica_reflect_variable_binding(variable);
  if (set >= MOST_SETS || sets[set].count == MOST_BINDINGS)
    errx(1, "too many descriptors");
  VkDescriptorSetLayoutBinding *slot = sets[set].bindings;
  while (slot->stageFlags && slot->binding != binding)
    slot++;
  sets[set].count += !slot->stageFlags;
  slot->binding = binding;
  slot->descriptorType = (VkDescriptorType)mica_reflect_variable_descriptor_type(variable);
  slot->descriptorCount = (uint32_t)mica_reflect_variable_descriptor_count(variable);
  slot->stageFlags |= stage;
  p->set_count = set >= p->set_count ? set + 1 : p->set_count;
}

static void plan_variable(pipeline *p, set_plan *sets, const mica_reflect_variable *variable,
                          VkShaderStageFlags stage) {
  if (mica_reflect_variable_kind(variable) == MICA_VARIABLE_DESCRIPTOR)
    plan_descriptor(p, sets, variable, stage);
  if (mica_reflect_variable_kind(variable) == MICA_VARIABLE_PUSH_CONSTANT) {
    const uint64_t size = mica_reflect_type_property(mica_reflect_variable_type(variable), MICA_REFLECT_SIZE);
    p->pushed.stageFlags |= stage;
    p->pushed.size = size > p->pushed.size ? (uint32_t)size : p->pushed.size;
  }
}

static VkDescriptorSet create_set(gpu *g, const set_plan *plan, VkDescriptorSetLayout *layout) {
  const VkDescriptorSetLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                .bindingCount = plan->count,
                                                .pBindings = plan->bindings};
  CHECK(vkCreateDescriptorSetLayout(g->device, &info, NULL, layout));
  gpu_own(g, VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT, *layout);
  VkDescriptorPoolSize sizes[MOST_BINDINGS] = {{VK_DESCRIPTOR_TYPE_SAMPLER, 1}}; // A pool cannot be empty.
  for (uint32_t i = 0; i < plan->count; i++)
    sizes[i] = (VkDescriptorPoolSize){plan->bindings[i].descriptorType, plan->bindings[i].descriptorCount};
  const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                           .maxSets = 1,
                                           .poolSizeCount = plan->count ? plan->count : 1,
                                           .pPoolSizes = sizes};
  VkDescriptorSetAllocateInfo request = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorSetCount = 1, .pSetLayouts = layout};
  CHECK(vkCreateDescriptorPool(g->device, &pool, NULL, &request.descriptorPool));
  gpu_own(g, VK_OBJECT_TYPE_DESCRIPTOR_POOL, request.descriptorPool);
  VkDescriptorSet set;
  CHECK(vkAllocateDescriptorSets(g->device, &request, &set));
  return set;
}

pipeline pipeline_lay_out(const program *shaders, const char *const *names) {
  pipeline p = {.gpu = shaders->gpu};
  set_plan sets[MOST_SETS] = {0};
  for (size_t stage = 0; names[stage]; stage++) {
    add_stage(&p, shaders, names[stage]);
    for (size_t i = 0; i < mica_reflect_entry_variable_count(p.entries[stage]); i++)
      plan_variable(&p, sets, mica_reflect_entry_variable(p.entries[stage], i), p.stages[stage].stage);
  }
  VkDescriptorSetLayout layouts[MOST_SETS];
  for (size_t i = 0; i < p.set_count; i++)
    p.sets[i] = create_set(p.gpu, &sets[i], &layouts[i]);
  const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                           .setLayoutCount = p.set_count,
                                           .pSetLayouts = layouts,
                                           .pushConstantRangeCount = p.pushed.size != 0,
                                           .pPushConstantRanges = &p.pushed};
  CHECK(vkCreatePipelineLayout(p.gpu->device, &info, NULL, &p.layout));
  gpu_own(p.gpu, VK_OBJECT_TYPE_PIPELINE_LAYOUT, p.layout);
  return p;
}

// Using it

static const mica_reflect_variable *find_descriptor(const pipeline *p, const char *name) {
  for (size_t stage = 0; stage < p->stage_count; stage++)
    for (size_t i = 0; i < mica_reflect_entry_variable_count(p->entries[stage]); i++) {
      const mica_reflect_variable *variable = mica_reflect_entry_variable(p->entries[stage], i);
      if (mica_reflect_variable_kind(variable) == MICA_VARIABLE_DESCRIPTOR &&
          mica_str_is(mica_reflect_variable_name(variable), name))
        return variable;
    }
  errx(1, "no shader uses a resource called '%s'", name);
}

static void set_descriptor(const pipeline *p, const char *name, VkWriteDescriptorSet write) {
  const mica_reflect_variable *variable = find_descriptor(p, name);
  write.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
  write.dstSet = p->sets[mica_reflect_variable_set(variable)];
  write.dstBinding = (uint32_t)mica_reflect_variable_binding(variable);
  write.descriptorType = (VkDescriptorType)mica_reflect_variable_descriptor_type(variable);
  write.descriptorCount = 1;
  vkUpdateDescriptorSets(p->gpu->device, 1, &write, 0, NULL);
}

void pipeline_set_buffer(const pipeline *p, const char *name, gpu_buffer buffer) {
  set_descriptor(p, name,
                 (VkWriteDescriptorSet){.pBufferInfo = &(VkDescriptorBufferInfo){buffer.handle, 0, VK_WHOLE_SIZE}});
}

void pipeline_set_image(const pipeline *p, const char *name, VkDescriptorImageInfo image) {
  set_descriptor(p, name, (VkWriteDescriptorSet){.pImageInfo = &image});
}

void pipeline_bind(const pipeline *p, VkPipelineBindPoint point, VkPipeline handle, const void *pushed) {
  VkCommandBuffer commands = p->gpu->commands;
  gpu_own(p->gpu, VK_OBJECT_TYPE_PIPELINE, handle);
  vkCmdBindPipeline(commands, point, handle);
  if (p->set_count)
    vkCmdBindDescriptorSets(commands, point, p->layout, 0, p->set_count, p->sets, 0, NULL);
  if (p->pushed.size)
    vkCmdPushConstants(commands, p->layout, p->pushed.stageFlags, 0, p->pushed.size, pushed);
}

// The one mode of a compute shader from Mica is its size.
static uint32_t groups_for(const pipeline *p, size_t axis, uint32_t threads) {
  const uint32_t size = (uint32_t)mica_reflect_mode_operand(mica_reflect_entry_mode(p->entries[0], 0), axis);
  return (threads + size - 1) / size;
}

void pipeline_dispatch(const pipeline *p, uint32_t width, uint32_t height, const void *pushed) {
  const VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = p->stages[0], .layout = p->layout};
  VkPipeline handle;
  CHECK(vkCreateComputePipelines(p->gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &handle));
  pipeline_bind(p, VK_PIPELINE_BIND_POINT_COMPUTE, handle, pushed);
  vkCmdDispatch(p->gpu->commands, groups_for(p, 0, width), groups_for(p, 1, height), 1);
  gpu_finish(p->gpu);
}
