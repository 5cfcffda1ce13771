// Draws a textured square with lit.mlir from the present folder, and checks each pixel.
#include "pipeline.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 16, CHANNELS = 4, MOST_INPUTS = 8 };

// Position, normal and texture coordinates of a square that faces the viewer.
static const float vertices[4][8] = {
    {-1, -1, 0, 0, 0, 2, 0, 0}, {1, -1, 0, 0, 0, 2, 1, 0}, {-1, 1, 0, 0, 0, 2, 0, 1}, {1, 1, 0, 0, 0, 2, 1, 1}};
// By columns. The model turns a quarter, and the projection halves it and moves it right by two pixels.
static const float camera[2][16] = {{0.5F, 0, 0, 0, 0, 0.5F, 0, 0, 0, 0, 1, 0, 0.25F, 0, 0.5F, 1},
                                    {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
// It gives the square 0.6 of its colour, and the ambient light another 0.2.
static const float light[] = {0, 0.8F, 0.6F, 0.2F};
static const uint8_t texels[2][2][CHANNELS] = {{{250, 0, 0, 255}, {0, 200, 0, 255}}, {{0, 0, 150, 200}, {9, 9, 9, 0}}};

static const uint8_t *expected_colour(int x, int y) {
  static const uint8_t background[] = {255, 255, 255, 255}, red[] = {200, 0, 0, 255}, green[] = {0, 160, 0, 255},
                       blue[] = {0, 0, 120, 200};
  if (x < 6 || x >= 14 || y < 4 || y >= 12)
    return background;
  // The fourth texel is clear, so it is discarded.
  return x >= 10 ? (y < 8 ? red : green) : (y < 8 ? blue : background);
}

static void set_texture(const pipeline *lit) {
  gpu *card = lit->gpu;
  const gpu_image texture = gpu_create_image(card, 2);
  gpu_change_layout(card, &texture, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  vkCmdCopyBufferToImage(card->commands, gpu_create_buffer(card, texels, sizeof texels).handle, texture.handle,
                         VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &texture.whole);
  gpu_change_layout(card, &texture, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
  VkSampler sampler;
  CHECK(vkCreateSampler(card->device, &(VkSamplerCreateInfo){.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO}, NULL,
                        &sampler));
  gpu_own(card, VK_OBJECT_TYPE_SAMPLER, sampler);
  pipeline_set_image(
      lit, "texture",
      (VkDescriptorImageInfo){.imageView = texture.view, .imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
  pipeline_set_image(lit, "sampler", (VkDescriptorImageInfo){.sampler = sampler});
}

static VkRenderPass create_pass(gpu *card) {
  const VkAttachmentDescription target = {.format = VK_FORMAT_R8G8B8A8_UNORM,
                                          .samples = VK_SAMPLE_COUNT_1_BIT,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                          .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
  const VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                        .pColorAttachments =
                                            &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL}};
  const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                       .attachmentCount = 1,
                                       .pAttachments = &target,
                                       .subpassCount = 1,
                                       .pSubpasses = &subpass};
  VkRenderPass pass;
  CHECK(vkCreateRenderPass(card->device, &info, NULL, &pass));
  gpu_own(card, VK_OBJECT_TYPE_RENDER_PASS, pass);
  return pass;
}

typedef struct vertex_format {
  VkVertexInputBindingDescription binding;
  VkVertexInputAttributeDescription inputs[MOST_INPUTS];
  uint32_t count;
} vertex_format;

// The inputs are vectors of floats, one after another.
static vertex_format reflect_vertex(const mica_reflect_entry *entry) {
  static const VkFormat formats[] = {
      [2] = VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32B32_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT};
  vertex_format format = {0};
  for (size_t i = 0; i < mica_reflect_entry_variable_count(entry) && format.count < MOST_INPUTS; i++) {
    const mica_reflect_variable *input = mica_reflect_entry_variable(entry, i);
    if (mica_reflect_variable_kind(input) != MICA_VARIABLE_INPUT)
      continue;
    const uint64_t lanes = mica_reflect_type_property(mica_reflect_variable_type(input), MICA_REFLECT_LENGTH);
    format.inputs[format.count++] = (VkVertexInputAttributeDescription){(uint32_t)mica_reflect_variable_location(input),
                                                                        0, formats[lanes], format.binding.stride};
    format.binding.stride += (uint32_t)(lanes * sizeof(float));
  }
  return format;
}

#define STATE(type, kind, ...)                                                                                         \
  (&(VkPipeline##type##StateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_##kind##_STATE_CREATE_INFO, __VA_ARGS__})

static VkPipeline create_pipeline(const pipeline *lit, VkRenderPass pass) {
  const vertex_format format = reflect_vertex(lit->entries[0]);
  const VkGraphicsPipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .stageCount = lit->stage_count,
      .pStages = lit->stages,
      .pVertexInputState = STATE(
          VertexInput, VERTEX_INPUT, .vertexBindingDescriptionCount = 1, .pVertexBindingDescriptions = &format.binding,
          .vertexAttributeDescriptionCount = format.count, .pVertexAttributeDescriptions = format.inputs),
      .pInputAssemblyState = STATE(InputAssembly, INPUT_ASSEMBLY, .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP),
      .pViewportState =
          STATE(Viewport, VIEWPORT, .viewportCount = 1, .pViewports = &(VkViewport){0, 0, SIDE, SIDE, 0, 1},
                .scissorCount = 1, .pScissors = &(VkRect2D){.extent = {SIDE, SIDE}}),
      .pRasterizationState = STATE(Rasterization, RASTERIZATION, .lineWidth = 1),
      .pMultisampleState = STATE(Multisample, MULTISAMPLE, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT),
      .pColorBlendState = STATE(ColorBlend, COLOR_BLEND, .attachmentCount = 1,
                                .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}),
      .layout = lit->layout,
      .renderPass = pass};
  VkPipeline handle;
  CHECK(vkCreateGraphicsPipelines(lit->gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &handle));
  return handle;
}

static void draw(const pipeline *lit, const gpu_image *target) {
  gpu *card = lit->gpu;
  VkRenderPassBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                 .renderPass = create_pass(card),
                                 .renderArea.extent = {SIDE, SIDE},
                                 .clearValueCount = 1,
                                 .pClearValues = &(VkClearValue){.color.float32 = {1, 1, 1, 1}}};
  const VkFramebufferCreateInfo frame = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                         .renderPass = begin.renderPass,
                                         .attachmentCount = 1,
                                         .pAttachments = &target->view,
                                         .width = SIDE,
                                         .height = SIDE,
                                         .layers = 1};
  CHECK(vkCreateFramebuffer(card->device, &frame, NULL, &begin.framebuffer));
  gpu_own(card, VK_OBJECT_TYPE_FRAMEBUFFER, begin.framebuffer);
  const gpu_buffer square = gpu_create_buffer(card, vertices, sizeof vertices);
  vkCmdBeginRenderPass(card->commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
  pipeline_bind(lit, VK_PIPELINE_BIND_POINT_GRAPHICS, create_pipeline(lit, begin.renderPass), light);
  vkCmdBindVertexBuffers(card->commands, 0, 1, &square.handle, &(VkDeviceSize){0});
  vkCmdDraw(card->commands, MICA_COUNT(vertices), 1, 0, 0);
  vkCmdEndRenderPass(card->commands);
  gpu_finish(card);
}

static bool check_pixels(gpu *card, const gpu_image *target) {
  const gpu_buffer copy = gpu_create_buffer(card, NULL, sizeof(uint8_t[SIDE][SIDE][CHANNELS]));
  vkCmdCopyImageToBuffer(card->commands, target->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, copy.handle, 1,
                         &target->whole);
  gpu_finish(card);
  const uint8_t *pixel = copy.bytes;
  int right = 0;
  for (int i = 0; i < SIDE * SIDE; i++, pixel += CHANNELS) {
    bool is_near = true;
    for (int channel = 0; channel < CHANNELS; channel++)
      is_near &= abs(pixel[channel] - expected_colour(i % SIDE, i / SIDE)[channel]) <= 1;
    right += is_near;
  }
  printf("%d of %d pixels are right\n", right, SIDE * SIDE);
  return right == SIDE * SIDE;
}

int main(void) {
  gpu card;
  gpu_open(&card);
  const program shaders = program_compile(&card, "lit.mlir", NULL);
  const pipeline lit = pipeline_lay_out(&shaders, (const char *[]){"place", "shade", NULL});
  pipeline_set_buffer(&lit, "camera", gpu_create_buffer(&card, camera, sizeof camera));
  set_texture(&lit);
  const gpu_image target = gpu_create_image(&card, SIDE);
  draw(&lit, &target);
  const bool is_right = check_pixels(&card, &target);
  mica_reflection_destroy(shaders.reflection);
  return !gpu_close(&card) || !is_right;
}
