// The least Vulkan that runs a shader with no display. Nothing here knows of Mica. A call that fails ends the program.
#ifndef EXAMPLE_GPU_H
#define EXAMPLE_GPU_H

#include <vulkan/vulkan.h>

#include <stdbool.h>

enum { MOST_OBJECTS = 128 };

typedef struct gpu {
  VkInstance instance;
  VkDebugUtilsMessengerEXT messenger;
  VkPhysicalDevice physical;
  VkDevice device;
  VkQueue queue;
  VkCommandBuffer commands; // Always recording.
  size_t message_count;     // From the validation layer.
  struct gpu_object {
    VkObjectType type;
    void *handle;
  } objects[MOST_OBJECTS];
  size_t object_count;
} gpu;

typedef struct gpu_buffer {
  VkBuffer handle;
  void *bytes; // Always mapped.
} gpu_buffer;

typedef struct gpu_image {
  VkImage handle;
  VkImageView view;
  VkBufferImageCopy whole;
} gpu_image;

void gpu_check(VkResult result, const char *call);
#define CHECK(call) gpu_check(call, #call)

// Opens a device with all its features and with validation. It prefers one on the CPU, such as Mesa's lavapipe.
void gpu_open(gpu *self);
// Destroys all that the device owns, and says whether validation found nothing.
bool gpu_close(gpu *self);
// Has `gpu_close` destroy the object.
void gpu_own(gpu *self, VkObjectType type, void *handle);

// `bytes` may be NULL, for zeros.
gpu_buffer gpu_create_buffer(gpu *self, const void *bytes, size_t size);
// A square of RGBA bytes.
gpu_image gpu_create_image(gpu *self, uint32_t side);
void gpu_change_layout(gpu *self, const gpu_image *image, VkImageLayout from, VkImageLayout to);
// Runs the commands so far and waits for them, so that all that they wrote can be read.
void gpu_finish(gpu *self);

#endif
