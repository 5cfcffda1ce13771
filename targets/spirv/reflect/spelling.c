// How stages, modes, descriptors and types are spelled. The JSON's readers know these spellings from spirq,
// and the table uses the same ones.
#include "model.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct enumerant {
  uint32_t value;
  const char *name;
} enumerant;

#define MODEL(name)                                                                                                    \
  { SpvExecutionModel##name, #name }
static const enumerant models[] = {MODEL(Vertex),
                                   MODEL(TessellationControl),
                                   MODEL(TessellationEvaluation),
                                   MODEL(Geometry),
                                   MODEL(Fragment),
                                   MODEL(GLCompute),
                                   MODEL(Kernel),
                                   MODEL(TaskNV),
                                   MODEL(MeshNV),
                                   MODEL(RayGenerationKHR),
                                   MODEL(IntersectionKHR),
                                   MODEL(AnyHitKHR),
                                   MODEL(ClosestHitKHR),
                                   MODEL(MissKHR),
                                   MODEL(CallableKHR),
                                   MODEL(TaskEXT),
                                   MODEL(MeshEXT),
                                   {0}};

#define MODE(name)                                                                                                     \
  { SpvExecutionMode##name, #name }
static const enumerant modes[] = {MODE(Invocations),
                                  MODE(SpacingEqual),
                                  MODE(SpacingFractionalEven),
                                  MODE(SpacingFractionalOdd),
                                  MODE(VertexOrderCw),
                                  MODE(VertexOrderCcw),
                                  MODE(PixelCenterInteger),
                                  MODE(OriginUpperLeft),
                                  MODE(OriginLowerLeft),
                                  MODE(EarlyFragmentTests),
                                  MODE(PointMode),
                                  MODE(Xfb),
                                  MODE(DepthReplacing),
                                  MODE(DepthGreater),
                                  MODE(DepthLess),
                                  MODE(DepthUnchanged),
                                  MODE(LocalSize),
                                  MODE(LocalSizeHint),
                                  MODE(InputPoints),
                                  MODE(InputLines),
                                  MODE(InputLinesAdjacency),
                                  MODE(Triangles),
                                  MODE(InputTrianglesAdjacency),
                                  MODE(Quads),
                                  MODE(Isolines),
                                  MODE(OutputVertices),
                                  MODE(OutputPoints),
                                  MODE(OutputLineStrip),
                                  MODE(OutputTriangleStrip),
                                  MODE(VecTypeHint),
                                  MODE(ContractionOff),
                                  MODE(Initializer),
                                  MODE(Finalizer),
                                  MODE(SubgroupSize),
                                  MODE(SubgroupsPerWorkgroup),
                                  MODE(SubgroupsPerWorkgroupId),
                                  MODE(LocalSizeId),
                                  MODE(LocalSizeHintId),
                                  MODE(SubgroupUniformControlFlowKHR),
                                  MODE(PostDepthCoverage),
                                  MODE(DenormPreserve),
                                  MODE(DenormFlushToZero),
                                  MODE(SignedZeroInfNanPreserve),
                                  MODE(RoundingModeRTE),
                                  MODE(RoundingModeRTZ),
                                  MODE(EarlyAndLateFragmentTestsAMD),
                                  MODE(StencilRefReplacingEXT),
                                  MODE(StencilRefUnchangedFrontAMD),
                                  MODE(StencilRefGreaterFrontAMD),
                                  MODE(StencilRefLessFrontAMD),
                                  MODE(StencilRefUnchangedBackAMD),
                                  MODE(StencilRefGreaterBackAMD),
                                  MODE(StencilRefLessBackAMD),
                                  MODE(OutputLinesEXT),
                                  MODE(OutputPrimitivesEXT),
                                  MODE(DerivativeGroupQuadsNV),
                                  MODE(DerivativeGroupLinearNV),
                                  MODE(OutputTrianglesEXT),
                                  MODE(PixelInterlockOrderedEXT),
                                  MODE(PixelInterlockUnorderedEXT),
                                  MODE(SampleInterlockOrderedEXT),
                                  MODE(SampleInterlockUnorderedEXT),
                                  MODE(ShadingRateInterlockOrderedEXT),
                                  MODE(ShadingRateInterlockUnorderedEXT),
                                  {0}};

#define FORMAT(name)                                                                                                   \
  { SpvImageFormat##name, #name }
static const enumerant formats[] = {FORMAT(Unknown),
                                    FORMAT(Rgba32f),
                                    FORMAT(Rgba16f),
                                    FORMAT(R32f),
                                    FORMAT(Rgba8),
                                    FORMAT(Rgba8Snorm),
                                    FORMAT(Rg32f),
                                    FORMAT(Rg16f),
                                    FORMAT(R11fG11fB10f),
                                    FORMAT(R16f),
                                    FORMAT(Rgba16),
                                    FORMAT(Rgb10A2),
                                    FORMAT(Rg16),
                                    FORMAT(Rg8),
                                    FORMAT(R16),
                                    FORMAT(R8),
                                    FORMAT(Rgba16Snorm),
                                    FORMAT(Rg16Snorm),
                                    FORMAT(Rg8Snorm),
                                    FORMAT(R16Snorm),
                                    FORMAT(R8Snorm),
                                    FORMAT(Rgba32i),
                                    FORMAT(Rgba16i),
                                    FORMAT(Rgba8i),
                                    FORMAT(R32i),
                                    FORMAT(Rg32i),
                                    FORMAT(Rg16i),
                                    FORMAT(Rg8i),
                                    FORMAT(R16i),
                                    FORMAT(R8i),
                                    FORMAT(Rgba32ui),
                                    FORMAT(Rgba16ui),
                                    FORMAT(Rgba8ui),
                                    FORMAT(R32ui),
                                    FORMAT(Rgb10a2ui),
                                    FORMAT(Rg32ui),
                                    FORMAT(Rg16ui),
                                    FORMAT(Rg8ui),
                                    FORMAT(R16ui),
                                    FORMAT(R8ui),
                                    FORMAT(R64ui),
                                    FORMAT(R64i),
                                    {0}};

static const enumerant dimensions[] = {{SpvDim1D, "1D"},
                                       {SpvDim2D, "2D"},
                                       {SpvDim3D, "3D"},
                                       {SpvDimCube, "Cube"},
                                       {SpvDimRect, "Rect"},
                                       {SpvDimBuffer, "Buffer"},
                                       {0}};

static const enumerant depths[] = {{0, "Color"}, {1, "Depth"}, {2, "Depth?"}, {0}};

static const enumerant descriptors[] = {
    {MICA_DESCRIPTOR_SAMPLER, "Sampler"},
    {MICA_DESCRIPTOR_COMBINED_IMAGE_SAMPLER, "CombinedImageSampler"},
    {MICA_DESCRIPTOR_SAMPLED_IMAGE, "SampledImage"},
    {MICA_DESCRIPTOR_STORAGE_IMAGE, "StorageImage"},
    {MICA_DESCRIPTOR_UNIFORM_TEXEL_BUFFER, "UniformTexelBuffer"},
    {MICA_DESCRIPTOR_STORAGE_TEXEL_BUFFER, "StorageTexelBuffer"},
    {MICA_DESCRIPTOR_UNIFORM_BUFFER, "UniformBuffer"},
    {MICA_DESCRIPTOR_STORAGE_BUFFER, "StorageBuffer"},
    {MICA_DESCRIPTOR_INPUT_ATTACHMENT, "InputAttachment"},
    {MICA_DESCRIPTOR_ACCELERATION_STRUCTURE, "AccelStruct"},
    {0},
};

// The types that are spelled the same whatever they hold.
static const enumerant plain_types[] = {
    {MICA_REFLECT_OPAQUE, "Opaque"},
    {MICA_REFLECT_VOID, "void"},
    {MICA_REFLECT_BOOLEAN, "bool"},
    {MICA_REFLECT_ARRAY, "Array"},
    {MICA_REFLECT_STRUCT, "Struct"},
    {MICA_REFLECT_POINTER, "Address"},
    {MICA_REFLECT_SAMPLER, "Sampler"},
    {MICA_REFLECT_ACCELERATION_STRUCTURE, "AccelStruct"},
    {0},
};

reflect_spelling reflect_spell(const char *format, ...) {
  reflect_spelling spelling;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(spelling.text, sizeof spelling.text, format, arguments);
  va_end(arguments);
  return spelling;
}

// A value that the table lacks is spelled as its number.
static reflect_spelling look_up(const enumerant *table, uint64_t value) {
  while (table->name && table->value != value)
    table++;
  return table->name ? reflect_spell("%s", table->name) : reflect_spell("%" PRIu64, value);
}

reflect_spelling reflect_spell_model(uint32_t model) {
  return look_up(models, model);
}

reflect_spelling reflect_spell_mode(uint32_t mode) {
  return look_up(modes, mode);
}

reflect_spelling reflect_spell_descriptor(const reflect_facts *facts) {
  static const char *const accesses[] = {"", "(ReadOnly)", "(WriteOnly)", "(ReadWrite)"};
  const reflect_spelling name = look_up(descriptors, (uint64_t)facts->descriptor_type);
  if (facts->attachment_index != NONE)
    return reflect_spell("%s(%" PRIu64 ")", name.text, facts->attachment_index);
  return reflect_spell("%s%s", name.text, accesses[facts->access]);
}

static reflect_spelling spell_image(const mica_reflect_type *image) {
  const uint64_t *properties = image->properties;
  const char *samples = properties[MICA_REFLECT_IMAGE_MULTISAMPLED] ? "MS" : "";
  const reflect_spelling scalar = reflect_spell_type(image->element);
  if (properties[MICA_REFLECT_IMAGE_DIM] == SpvDimSubpassData)
    return reflect_spell("SubpassData%s<%s>", samples, scalar.text);
  const reflect_spelling shape = reflect_spell("%s%s%s", look_up(dimensions, properties[MICA_REFLECT_IMAGE_DIM]).text,
                                               properties[MICA_REFLECT_IMAGE_ARRAYED] ? "Array" : "", samples);
  if (properties[MICA_REFLECT_IMAGE_SAMPLED] == 2)
    return reflect_spell("StorageImage%s<%s>", shape.text,
                         look_up(formats, properties[MICA_REFLECT_IMAGE_FORMAT]).text);
  return reflect_spell("SampledImage%s<%s,%s>", shape.text, scalar.text,
                       look_up(depths, properties[MICA_REFLECT_IMAGE_DEPTH]).text);
}

reflect_spelling reflect_spell_type(const mica_reflect_type *type) {
  const uint64_t width = type->properties[MICA_REFLECT_WIDTH], length = type->properties[MICA_REFLECT_LENGTH];
  switch (type->kind) {
  case MICA_REFLECT_SIGNED:
    return reflect_spell("i%" PRIu64, width);
  case MICA_REFLECT_UNSIGNED:
    return reflect_spell("u%" PRIu64, width);
  case MICA_REFLECT_FLOAT:
    return reflect_spell_float_type(type);
  case MICA_REFLECT_VECTOR:
    return reflect_spell("vec%" PRIu64 "<%s>", length, reflect_spell_type(type->element).text);
  case MICA_REFLECT_MATRIX:
    return reflect_spell("mat%" PRIu64 "x%" PRIu64 "<%s>", length, type->element->properties[MICA_REFLECT_LENGTH],
                         reflect_spell_type(type->element->element).text);
  case MICA_REFLECT_IMAGE:
    return spell_image(type);
  case MICA_REFLECT_COMBINED_IMAGE_SAMPLER:
    return reflect_spell("CombinedImageSampler<%s>", spell_image(type->element).text);
  default:
    return look_up(plain_types, type->kind);
  }
}
