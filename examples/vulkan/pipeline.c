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

program program_compile(gpu *card, const char *path, const mica_spirv_options *options) {
  mica_context *context = mica_context_create(NULL);
  mica_session *session = mica_context_session(context);
  mica_session_set_handler(session, mica_diagnostic_to_file, stderr);
  const mica_source *source = mica_dialect_register_all(context) ? mica_session_open_source(session, path) : NULL;
  mica_buffer *binary = mica_buffer_create(mica_context_arena(context));
  if (!source || !mica_spirv_write(mica_parse_source(context, source), options, mica_write_buffer, binary))
    errx(1, "cannot compile %s", path);
  program made = {.gpu = card};
  load_binary(&made, mica_buffer_text(binary));
  mica_context_destroy(context);
  return made;
}

// The layout

typedef struct set_plan {
  VkDescriptorSetLayoutBinding bindings[MOST_BINDINGS];
  uint32_t count;
} set_plan;

static void add_stage(pipeline *self, const program *shaders, const char *name) {
  const mica_reflect_entry *entry;
  for (size_t i = 0; (entry = mica_reflection_entry(shaders->reflection, i)); i++)
    if (mica_str_is(mica_reflect_entry_name(entry), name))
      break;
  if (!entry || self->stage_count == MOST_STAGES)
    errx(1, "cannot use the entry point '%s'", name);
  const uint32_t model = mica_reflect_entry_model(entry);
  self->entries[self->stage_count] = entry;
  self->stages[self->stage_count++] =
      (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                        .stage = model == SpvExecutionModelVertex     ? VK_SHADER_STAGE_VERTEX_BIT
                                                 : model == SpvExecutionModelFragment ? VK_SHADER_STAGE_FRAGMENT_BIT
                                                                                      : VK_SHADER_STAGE_COMPUTE_BIT,
                                        .module = shaders->module,
                                        .pName = name};
}

// Stages that use one binding share it.
static void plan_descriptor(pipeline *self, set_plan *sets, const mica_reflect_variable *variable,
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
  self->set_count = set >= self->set_count ? set + 1 : self->set_count;
}

static void plan_variable(pipeline *self, set_plan *sets, const mica_reflect_variable *variable,
                          VkShaderStageFlags stage) {
  if (mica_reflect_variable_kind(variable) == MICA_VARIABLE_DESCRIPTOR)
    plan_descriptor(self, sets, variable, stage);
  if (mica_reflect_variable_kind(variable) == MICA_VARIABLE_PUSH_CONSTANT) {
    const uint64_t size = mica_reflect_type_property(mica_reflect_variable_type(variable), MICA_REFLECT_SIZE);
    self->pushed.stageFlags |= stage;
    self->pushed.size = size > self->pushed.size ? (uint32_t)size : self->pushed.size;
  }
}

static VkDescriptorSet create_set(gpu *card, const set_plan *plan, VkDescriptorSetLayout *layout) {
  const VkDescriptorSetLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                .bindingCount = plan->count,
                                                .pBindings = plan->bindings};
  CHECK(vkCreateDescriptorSetLayout(card->device, &info, NULL, layout));
  gpu_own(card, VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT, *layout);
  VkDescriptorPoolSize sizes[MOST_BINDINGS] = {{VK_DESCRIPTOR_TYPE_SAMPLER, 1}}; // A pool cannot be empty.
  for (uint32_t i = 0; i < plan->count; i++)
    sizes[i] = (VkDescriptorPoolSize){plan->bindings[i].descriptorType, plan->bindings[i].descriptorCount};
  const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                           .maxSets = 1,
                                           .poolSizeCount = plan->count ? plan->count : 1,
                                           .pPoolSizes = sizes};
  VkDescriptorSetAllocateInfo request = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorSetCount = 1, .pSetLayouts = layout};
  CHECK(vkCreateDescriptorPool(card->device, &pool, NULL, &request.descriptorPool));
  gpu_own(card, VK_OBJECT_TYPE_DESCRIPTOR_POOL, request.descriptorPool);
  VkDescriptorSet set;
  CHECK(vkAllocateDescriptorSets(card->device, &request, &set));
  return set;
}

pipeline pipeline_lay_out(const program *shaders, const char *const *names) {
  pipeline self = {.gpu = shaders->gpu};
  set_plan sets[MOST_SETS] = {0};
  for (size_t stage = 0; names[stage]; stage++) {
    add_stage(&self, shaders, names[stage]);
    for (size_t i = 0; i < mica_reflect_entry_variable_count(self.entries[stage]); i++)
      plan_variable(&self, sets, mica_reflect_entry_variable(self.entries[stage], i), self.stages[stage].stage);
  }
  VkDescriptorSetLayout layouts[MOST_SETS];
  for (size_t i = 0; i < self.set_count; i++)
    self.sets[i] = create_set(self.gpu, &sets[i], &layouts[i]);
  const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                           .setLayoutCount = self.set_count,
                                           .pSetLayouts = layouts,
                                           .pushConstantRangeCount = self.pushed.size != 0,
                                           .pPushConstantRanges = &self.pushed};
  CHECK(vkCreatePipelineLayout(self.gpu->device, &info, NULL, &self.layout));
  gpu_own(self.gpu, VK_OBJECT_TYPE_PIPELINE_LAYOUT, self.layout);
  return self;
}

// Using it

static const mica_reflect_variable *find_descriptor(const pipeline *self, const char *name) {
  for (size_t stage = 0; stage < self->stage_count; stage++)
    for (size_t i = 0; i < mica_reflect_entry_variable_count(self->entries[stage]); i++) {
      const mica_reflect_variable *variable = mica_reflect_entry_variable(self->entries[stage], i);
      if (mica_reflect_variable_kind(variable) == MICA_VARIABLE_DESCRIPTOR &&
          mica_str_is(mica_reflect_variable_name(variable), name))
        return variable;
    }
  errx(1, "no shader uses a resource called '%s'", name);
}

static void set_descriptor(const pipeline *self, const char *name, VkWriteDescriptorSet write) {
  const mica_reflect_variable *variable = find_descriptor(self, name);
  write.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
  write.dstSet = self->sets[mica_reflect_variable_set(variable)];
  write.dstBinding = (uint32_t)mica_reflect_variable_binding(variable);
  write.descriptorType = (VkDescriptorType)mica_reflect_variable_descriptor_type(variable);
  write.descriptorCount = 1;
  vkUpdateDescriptorSets(self->gpu->device, 1, &write, 0, NULL);
}

void pipeline_set_buffer(const pipeline *self, const char *name, gpu_buffer buffer) {
  set_descriptor(self, name,
                 (VkWriteDescriptorSet){.pBufferInfo = &(VkDescriptorBufferInfo){buffer.handle, 0, VK_WHOLE_SIZE}});
}

void pipeline_set_image(const pipeline *self, const char *name, VkDescriptorImageInfo image) {
  set_descriptor(self, name, (VkWriteDescriptorSet){.pImageInfo = &image});
}

void pipeline_bind(const pipeline *self, VkPipelineBindPoint point, VkPipeline handle, const void *pushed) {
  VkCommandBuffer commands = self->gpu->commands;
  gpu_own(self->gpu, VK_OBJECT_TYPE_PIPELINE, handle);
  vkCmdBindPipeline(commands, point, handle);
  if (self->set_count)
    vkCmdBindDescriptorSets(commands, point, self->layout, 0, self->set_count, self->sets, 0, NULL);
  if (self->pushed.size)
    vkCmdPushConstants(commands, self->layout, self->pushed.stageFlags, 0, self->pushed.size, pushed);
}

// The one mode of a compute shader from Mica is its size.
static uint32_t groups_for(const pipeline *self, size_t axis, uint32_t threads) {
  const uint32_t size = (uint32_t)mica_reflect_mode_operand(mica_reflect_entry_mode(self->entries[0], 0), axis);
  return (threads + size - 1) / size;
}

void pipeline_dispatch(const pipeline *self, uint32_t width, uint32_t height, const void *pushed) {
  const VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = self->stages[0], .layout = self->layout};
  VkPipeline handle;
  CHECK(vkCreateComputePipelines(self->gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &handle));
  pipeline_bind(self, VK_PIPELINE_BIND_POINT_COMPUTE, handle, pushed);
  vkCmdDispatch(self->gpu->commands, groups_for(self, 0, width), groups_for(self, 1, height), 1);
  gpu_finish(self->gpu);
}
