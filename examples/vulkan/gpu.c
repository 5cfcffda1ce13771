// Opening a Vulkan device, and its buffers and images.
#include "gpu.h"

#include <err.h>
#include <string.h>

void gpu_check(VkResult result, const char *call) {
  if (result < VK_SUCCESS)
    errx(1, "%s failed with %d; this needs Debian's mesa-vulkan-drivers and vulkan-validationlayers", call, result);
}

void gpu_own(gpu *g, VkObjectType type, void *handle) {
  if (g->object_count == MOST_OBJECTS)
    errx(1, "too many Vulkan objects");
  g->objects[g->object_count++] = (struct gpu_object){type, handle};
}

static VkBool32 count_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
                              const VkDebugUtilsMessengerCallbackDataEXT *message, void *g) {
  (void)severity, (void)type;
  warnx("%s", message->pMessage);
  ((gpu *)g)->message_count++;
  return VK_FALSE;
}

static void create_instance(gpu *g) {
  const VkDebugUtilsMessengerCreateInfoEXT listener = {
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = count_message,
      .pUserData = g};
  const VkInstanceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .pNext = &listener,
      .pApplicationInfo =
          &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2},
      .enabledLayerCount = 1,
      .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
      .enabledExtensionCount = 1,
      .ppEnabledExtensionNames = (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME}};
  CHECK(vkCreateInstance(&info, NULL, &g->instance));
  const PFN_vkVoidFunction create = vkGetInstanceProcAddr(g->instance, "vkCreateDebugUtilsMessengerEXT");
  CHECK(((PFN_vkCreateDebugUtilsMessengerEXT)create)(g->instance, &listener, NULL, &g->messenger));
}

static void choose_device(gpu *g) {
  VkPhysicalDevice devices[16];
  uint32_t count = 16;
  CHECK(vkEnumeratePhysicalDevices(g->instance, &count, devices));
  for (uint32_t i = 0; i < count; i++) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(devices[i], &properties);
    if (!i || properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
      g->physical = devices[i];
  }
  CHECK(count ? VK_SUCCESS : VK_ERROR_INCOMPATIBLE_DRIVER);
}

static void create_device(gpu *g) {
  VkPhysicalDeviceVulkan12Features newer = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan11Features older = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                            .pNext = &newer};
  VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &older};
  vkGetPhysicalDeviceFeatures2(g->physical, &features);
  const VkDeviceQueueCreateInfo queue = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1}};
  const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .pNext = &features,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queue};
  CHECK(vkCreateDevice(g->physical, &info, NULL, &g->device));
  vkGetDeviceQueue(g->device, 0, 0, &g->queue);
}

static void start_recording(gpu *g) {
  CHECK(vkBeginCommandBuffer(g->commands,
                             &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
}

void gpu_open(gpu *g) {
  *g = (gpu){0};
  create_instance(g);
  choose_device(g);
  create_device(g);
  const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
  VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandBufferCount = 1};
  CHECK(vkCreateCommandPool(g->device, &pool, NULL, &commands.commandPool));
  gpu_own(g, VK_OBJECT_TYPE_COMMAND_POOL, commands.commandPool);
  CHECK(vkAllocateCommandBuffers(g->device, &commands, &g->commands));
  start_recording(g);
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

bool gpu_close(gpu *g) {
  while (g->object_count)
    destroy(g->device, g->objects[--g->object_count]);
  vkDestroyDevice(g->device, NULL);
  const PFN_vkVoidFunction function = vkGetInstanceProcAddr(g->instance, "vkDestroyDebugUtilsMessengerEXT");
  ((PFN_vkDestroyDebugUtilsMessengerEXT)function)(g->instance, g->messenger, NULL);
  vkDestroyInstance(g->instance, NULL);
  return !g->message_count;
}

void gpu_finish(gpu *g) {
  const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                   .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                   .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(g->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0,
                       NULL);
  CHECK(vkEndCommandBuffer(g->commands));
  const VkSubmitInfo work = {
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &g->commands};
  CHECK(vkQueueSubmit(g->queue, 1, &work, VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(g->queue));
  start_recording(g);
}

// Memory

// Vulkan promises a type of memory with no demands, and for buffers one that the host can see.
static VkDeviceMemory allocate(gpu *g, VkMemoryRequirements needs, VkMemoryPropertyFlags demands) {
  VkPhysicalDeviceMemoryProperties offers;
  vkGetPhysicalDeviceMemoryProperties(g->physical, &offers);
  VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size};
  while (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
         demands & ~offers.memoryTypes[info.memoryTypeIndex].propertyFlags)
    info.memoryTypeIndex++;
  VkDeviceMemory memory;
  CHECK(vkAllocateMemory(g->device, &info, NULL, &memory));
  gpu_own(g, VK_OBJECT_TYPE_DEVICE_MEMORY, memory);
  return memory;
}

gpu_buffer gpu_create_buffer(gpu *g, const void *bytes, size_t size) {
  const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                   .size = size,
                                   .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                            VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                            VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  gpu_buffer buffer;
  VkMemoryRequirements needs;
  CHECK(vkCreateBuffer(g->device, &info, NULL, &buffer.handle));
  vkGetBufferMemoryRequirements(g->device, buffer.handle, &needs);
  VkDeviceMemory memory =
      allocate(g, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  gpu_own(g, VK_OBJECT_TYPE_BUFFER, buffer.handle);
  CHECK(vkBindBufferMemory(g->device, buffer.handle, memory, 0));
  CHECK(vkMapMemory(g->device, memory, 0, VK_WHOLE_SIZE, 0, &buffer.bytes));
  bytes ? memcpy(buffer.bytes, bytes, size) : memset(buffer.bytes, 0, size);
  return buffer;
}

static VkImage allocate_image(gpu *g, VkExtent3D extent) {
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
  CHECK(vkCreateImage(g->device, &info, NULL, &image));
  vkGetImageMemoryRequirements(g->device, image, &needs);
  CHECK(vkBindImageMemory(g->device, image, allocate(g, needs, 0), 0));
  gpu_own(g, VK_OBJECT_TYPE_IMAGE, image);
  return image;
}

gpu_image gpu_create_image(gpu *g, uint32_t side) {
  gpu_image image = {
      .whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {side, side, 1}}};
  image.handle = allocate_image(g, image.whole.imageExtent);
  const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                      .image = image.handle,
                                      .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                      .format = VK_FORMAT_R8G8B8A8_UNORM,
                                      .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  CHECK(vkCreateImageView(g->device, &view, NULL, &image.view));
  gpu_own(g, VK_OBJECT_TYPE_IMAGE_VIEW, image.view);
  return image;
}

void gpu_change_layout(gpu *g, const gpu_image *image, VkImageLayout from, VkImageLayout to) {
  const VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                        .oldLayout = from,
                                        .newLayout = to,
                                        .image = image->handle,
                                        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  vkCmdPipelineBarrier(g->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL,
                       0, NULL, 1, &barrier);
}
