// Opening a Vulkan device, and its buffers and images.
#include "gpu.h"

#include <err.h>
#include <string.h>

void gpu_check(VkResult result, const char *call) {
  if (result < VK_SUCCESS)
    errx(1, "%s failed with %d; this needs Debian's mesa-vulkan-drivers and vulkan-validationlayers", call, result);
}

void gpu_own(gpu *self, VkObjectType type, void *handle) {
  if (self->object_count == MOST_OBJECTS)
    errx(1, "too many Vulkan objects");
  self->objects[self->object_count++] = (struct gpu_object){type, handle};
}

static VkBool32 count_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
                              const VkDebugUtilsMessengerCallbackDataEXT *message, void *user_data) {
  (void)severity, (void)type;
  warnx("%s", message->pMessage);
  ((gpu *)user_data)->message_count++;
  return VK_FALSE;
}

static void create_instance(gpu *self) {
  const VkDebugUtilsMessengerCreateInfoEXT listener = {
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = count_message,
      .pUserData = self};
  const VkInstanceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .pNext = &listener,
      .pApplicationInfo =
          &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2},
      .enabledLayerCount = 1,
      .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
      .enabledExtensionCount = 1,
      .ppEnabledExtensionNames = (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME}};
  CHECK(vkCreateInstance(&info, NULL, &self->instance));
  const PFN_vkVoidFunction create = vkGetInstanceProcAddr(self->instance, "vkCreateDebugUtilsMessengerEXT");
  CHECK(((PFN_vkCreateDebugUtilsMessengerEXT)create)(self->instance, &listener, NULL, &self->messenger));
}

static void choose_device(gpu *self) {
  VkPhysicalDevice devices[16];
  uint32_t count = 16;
  CHECK(vkEnumeratePhysicalDevices(self->instance, &count, devices));
  for (uint32_t i = 0; i < count; i++) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(devices[i], &properties);
    if (!i || properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
      self->physical = devices[i];
  }
  CHECK(count ? VK_SUCCESS : VK_ERROR_INCOMPATIBLE_DRIVER);
}

static void create_device(gpu *self) {
  VkPhysicalDeviceVulkan12Features newer = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan11Features older = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                            .pNext = &newer};
  VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &older};
  vkGetPhysicalDeviceFeatures2(self->physical, &features);
  const VkDeviceQueueCreateInfo queue = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1}};
  const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .pNext = &features,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queue};
  CHECK(vkCreateDevice(self->physical, &info, NULL, &self->device));
  vkGetDeviceQueue(self->device, 0, 0, &self->queue);
}

static void start_recording(gpu *self) {
  CHECK(vkBeginCommandBuffer(self->commands,
                             &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
}

void gpu_open(gpu *self) {
  *self = (gpu){0};
  create_instance(self);
  choose_device(self);
  create_device(self);
  const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
  VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandBufferCount = 1};
  CHECK(vkCreateCommandPool(self->device, &pool, NULL, &commands.commandPool));
  gpu_own(self, VK_OBJECT_TYPE_COMMAND_POOL, commands.commandPool);
  CHECK(vkAllocateCommandBuffers(self->device, &commands, &self->commands));
  start_recording(self);
}

static void destroy(VkDevice device, struct gpu_object object) {
#define DESTROY(kind, function)                                                                                        \
  case VK_OBJECT_TYPE_##kind:                                                                                          \
    function(device, object.handle, NULL);                                                                             \
    break
  switch (object.type) {
    DESTROY(BUFFER, vkDestroyBuffer);
    DESTROY(COMMAND_POOL, vkDestroyCommandPool);
    DESTROY(DESCRIPTOR_POOL, vkDestroyDescriptorPool);
    DESTROY(DESCRIPTOR_SET_LAYOUT, vkDestroyDescriptorSetLayout);
    DESTROY(DEVICE_MEMORY, vkFreeMemory);
    DESTROY(FRAMEBUFFER, vkDestroyFramebuffer);
    DESTROY(IMAGE, vkDestroyImage);
    DESTROY(IMAGE_VIEW, vkDestroyImageView);
    DESTROY(PIPELINE, vkDestroyPipeline);
    DESTROY(PIPELINE_LAYOUT, vkDestroyPipelineLayout);
    DESTROY(RENDER_PASS, vkDestroyRenderPass);
    DESTROY(SAMPLER, vkDestroySampler);
    DESTROY(SHADER_MODULE, vkDestroyShaderModule);
  default:
    break;
  }
}

bool gpu_close(gpu *self) {
  while (self->object_count)
    destroy(self->device, self->objects[--self->object_count]);
  vkDestroyDevice(self->device, NULL);
  const PFN_vkVoidFunction function = vkGetInstanceProcAddr(self->instance, "vkDestroyDebugUtilsMessengerEXT");
  ((PFN_vkDestroyDebugUtilsMessengerEXT)function)(self->instance, self->messenger, NULL);
  vkDestroyInstance(self->instance, NULL);
  return !self->message_count;
}

void gpu_finish(gpu *self) {
  const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                   .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                   .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(self->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0,
                       NULL);
  CHECK(vkEndCommandBuffer(self->commands));
  const VkSubmitInfo work = {
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &self->commands};
  CHECK(vkQueueSubmit(self->queue, 1, &work, VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(self->queue));
  start_recording(self);
}

// Memory

// Vulkan promises a type of memory with no demands, and for buffers one that the host can see.
static VkDeviceMemory allocate(gpu *self, VkMemoryRequirements needs, VkMemoryPropertyFlags demands) {
  VkPhysicalDeviceMemoryProperties offers;
  vkGetPhysicalDeviceMemoryProperties(self->physical, &offers);
  VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size};
  while (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
         demands & ~offers.memoryTypes[info.memoryTypeIndex].propertyFlags)
    info.memoryTypeIndex++;
  VkDeviceMemory memory;
  CHECK(vkAllocateMemory(self->device, &info, NULL, &memory));
  gpu_own(self, VK_OBJECT_TYPE_DEVICE_MEMORY, memory);
  return memory;
}

gpu_buffer gpu_create_buffer(gpu *self, const void *bytes, size_t size) {
  const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                   .size = size,
                                   .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                            VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                            VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  gpu_buffer buffer;
  VkMemoryRequirements needs;
  CHECK(vkCreateBuffer(self->device, &info, NULL, &buffer.handle));
  vkGetBufferMemoryRequirements(self->device, buffer.handle, &needs);
  VkDeviceMemory memory =
      allocate(self, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  gpu_own(self, VK_OBJECT_TYPE_BUFFER, buffer.handle);
  CHECK(vkBindBufferMemory(self->device, buffer.handle, memory, 0));
  CHECK(vkMapMemory(self->device, memory, 0, VK_WHOLE_SIZE, 0, &buffer.bytes));
  if (bytes)
    memcpy(buffer.bytes, bytes, size);
  else
    memset(buffer.bytes, 0, size);
  return buffer;
}

static VkImage allocate_image(gpu *self, VkExtent3D extent) {
  const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  .format = VK_FORMAT_R8G8B8A8_UNORM,
                                  .extent = extent,
                                  .mipLevels = 1,
                                  .arrayLayers = 1,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                           VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  VkImage image;
  VkMemoryRequirements needs;
  CHECK(vkCreateImage(self->device, &info, NULL, &image));
  vkGetImageMemoryRequirements(self->device, image, &needs);
  CHECK(vkBindImageMemory(self->device, image, allocate(self, needs, 0), 0));
  gpu_own(self, VK_OBJECT_TYPE_IMAGE, image);
  return image;
}

gpu_image gpu_create_image(gpu *self, uint32_t side) {
  gpu_image image = {
      .whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {side, side, 1}}};
  image.handle = allocate_image(self, image.whole.imageExtent);
  const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                      .image = image.handle,
                                      .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                      .format = VK_FORMAT_R8G8B8A8_UNORM,
                                      .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  CHECK(vkCreateImageView(self->device, &view, NULL, &image.view));
  gpu_own(self, VK_OBJECT_TYPE_IMAGE_VIEW, image.view);
  return image;
}

void gpu_change_layout(gpu *self, const gpu_image *image, VkImageLayout from, VkImageLayout to) {
  const VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                        .oldLayout = from,
                                        .newLayout = to,
                                        .image = image->handle,
                                        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  vkCmdPipelineBarrier(self->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                       NULL, 0, NULL, 1, &barrier);
}
