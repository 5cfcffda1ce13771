// Convolutions and pools, which slide a window over their input. A name ends with the order of the input's dimensions,
// and then that of the filter's. The loops are named alike throughout:
//
//     n batch    g group    c input channel    f output channel    m multiplier of a depthwise channel
//     d, h, w    place in the output           z, y, x             place in the window
#include "ops.h"

#define WINDOW(name, summary, signature, body)                                                                         \
  MICA_LINALG_OP("linalg." name, summary, signature, body), .attributes = "strides?: dense<i64>, dilations?: dense<i64>"

#define PLAIN(name, signature)                                                                                         \
  MICA_LINALG_OP("linalg." name, "A convolution with no channels, strides or dilations.", signature, MULTIPLY_ADD)
#define CONV(name, signature) WINDOW(name, "A convolution.", signature, MULTIPLY_ADD)
#define GROUPED(name, signature) WINDOW(name, "A convolution within each group of channels.", signature, MULTIPLY_ADD)
#define DEPTHWISE(name, signature) WINDOW(name, "A convolution of each channel alone.", signature, MULTIPLY_ADD)
#define QUANTIZED(name, inputs, output)                                                                                \
  WINDOW(name "_q", "A `" name "` of inputs that each have a zero point.", inputs ", a0[], b0[] -> " output,           \
         SHIFTED_MULTIPLY_ADD)

// A pool's second input gives only the shape of the window.
#define SUM(layout, signature)                                                                                         \
  WINDOW("pooling_" layout "_sum", "The sum of each window.", signature, "add(out, cast(a))")
#define MAX(layout, signature)                                                                                         \
  WINDOW("pooling_" layout "_max", "The greatest of each window.", signature, "max_signed(out, cast(a))")
#define MIN(layout, signature)                                                                                         \
  WINDOW("pooling_" layout "_min", "The least of each window.", signature, "min_signed(out, cast(a))")
#define UNSIGNED(layout, function, signature)                                                                          \
  WINDOW("pooling_" layout "_" function "_unsigned", "A `pooling_" layout "_" function "` of unsigned integers.",      \
         signature, function "_unsigned(out, cast_unsigned(a))")

#define POOL_NWC "(n, w, c, x): a[n, w + x, c], window[x] -> out[n, w, c]"
#define POOL_NCW "(n, c, w, x): a[n, c, w + x], window[x] -> out[n, c, w]"
#define POOL_NHWC "(n, h, w, c, y, x): a[n, h + y, w + x, c], window[y, x] -> out[n, h, w, c]"
#define POOL_NCHW "(n, c, h, w, y, x): a[n, c, h + y, w + x], window[y, x] -> out[n, c, h, w]"
#define POOL_NDHWC "(n, d, h, w, c, z, y, x): a[n, d + z, h + y, w + x, c], window[z, y, x] -> out[n, d, h, w, c]"

// A convolution, and then its quantized twin.
#define WITH_QUANTIZED(kind, name, inputs, output)                                                                     \
  {kind(name, inputs " -> " output)}, {                                                                                \
    QUANTIZED(name, inputs, output)                                                                                    \
  }

static const mica_op_def ops[] = {
    {PLAIN("conv_1d", "(w, x): a[w + x], b[x] -> out[w]")},
    {PLAIN("conv_2d", "(h, w, y, x): a[h + y, w + x], b[y, x] -> out[h, w]")},
    {PLAIN("conv_3d", "(d, h, w, z, y, x): a[d + z, h + y, w + x], b[z, y, x] -> out[d, h, w]")},

    {CONV("conv_1d_nwc_wcf", "(n, w, f, x, c): a[n, w + x, c], b[x, c, f] -> out[n, w, f]")},
    {CONV("conv_1d_ncw_fcw", "(n, f, w, c, x): a[n, c, w + x], b[f, c, x] -> out[n, f, w]")},
    WITH_QUANTIZED(CONV, "conv_2d_nhwc_hwcf", "(n, h, w, f, y, x, c): a[n, h + y, w + x, c], b[y, x, c, f]",
                   "out[n, h, w, f]"),
    WITH_QUANTIZED(CONV, "conv_2d_nhwc_fhwc", "(n, h, w, f, y, x, c): a[n, h + y, w + x, c], b[f, y, x, c]",
                   "out[n, h, w, f]"),
    WITH_QUANTIZED(CONV, "conv_2d_nchw_fchw", "(n, f, h, w, c, y, x): a[n, c, h + y, w + x], b[f, c, y, x]",
                   "out[n, f, h, w]"),
    WITH_QUANTIZED(CONV, "conv_3d_ndhwc_dhwcf",
                   "(n, d, h, w, f, z, y, x, c): a[n, d + z, h + y, w + x, c], b[z, y, x, c, f]", "out[n, d, h, w, f]"),
    {CONV("conv_3d_ncdhw_fcdhw",
          "(n, f, d, h, w, c, z, y, x): a[n, c, d + z, h + y, w + x], b[f, c, z, y, x] -> out[n, f, d, h, w]")},

    {GROUPED("conv_2d_ngchw_fgchw",
             "(n, g, f, h, w, c, y, x): a[n, g, c, h + y, w + x], b[f, g, c, y, x] -> out[n, g, f, h, w]")},
    WITH_QUANTIZED(GROUPED, "conv_2d_ngchw_gfchw",
                   "(n, g, f, h, w, c, y, x): a[n, g, c, h + y, w + x], b[g, f, c, y, x]", "out[n, g, f, h, w]"),
    WITH_QUANTIZED(GROUPED, "conv_2d_nhwgc_gfhwc",
                   "(n, h, w, g, f, y, x, c): a[n, h + y, w + x, g, c], b[g, f, y, x, c]", "out[n, h, w, g, f]"),

    {DEPTHWISE("depthwise_conv_1d_nwc_wc", "(n, w, c, x): a[n, w + x, c], b[x, c] -> out[n, w, c]")},
    {DEPTHWISE("depthwise_conv_1d_ncw_cw", "(n, w, c, x): a[n, c, w + x], b[c, x] -> out[n, c, w]")},
    {DEPTHWISE("depthwise_conv_1d_nwc_wcm", "(n, w, c, m, x): a[n, w + x, c], b[x, c, m] -> out[n, w, c, m]")},
    WITH_QUANTIZED(DEPTHWISE, "depthwise_conv_2d_nhwc_hwc", "(n, h, w, c, y, x): a[n, h + y, w + x, c], b[y, x, c]",
                   "out[n, h, w, c]"),
    WITH_QUANTIZED(DEPTHWISE, "depthwise_conv_2d_nhwc_hwcm",
                   "(n, h, w, c, m, y, x): a[n, h + y, w + x, c], b[y, x, c, m]", "out[n, h, w, c, m]"),
    {DEPTHWISE("depthwise_conv_2d_nchw_chw",
               "(n, h, w, c, y, x): a[n, c, h + y, w + x], b[c, y, x] -> out[n, c, h, w]")},
    {DEPTHWISE("depthwise_conv_3d_ndhwc_dhwc",
               "(n, d, h, w, z, y, x, c): a[n, d + z, h + y, w + x, c], b[z, y, x, c] -> out[n, d, h, w, c]")},
    {DEPTHWISE("depthwise_conv_3d_ncdhw_cdhw",
               "(n, d, h, w, z, y, x, c): a[n, c, d + z, h + y, w + x], b[c, z, y, x] -> out[n, c, d, h, w]")},
    {DEPTHWISE("depthwise_conv_3d_ndhwc_dhwcm",
               "(n, d, h, w, m, z, y, x, c): a[n, d + z, h + y, w + x, c], b[z, y, x, c, m] -> out[n, d, h, w, c, m]")},

    {SUM("nwc", POOL_NWC)},
    {MAX("nwc", POOL_NWC)},
    {MIN("nwc", POOL_NWC)},
    {UNSIGNED("nwc", "max", POOL_NWC)},
    {UNSIGNED("nwc", "min", POOL_NWC)},
    {SUM("ncw", POOL_NCW)},
    {MAX("ncw", POOL_NCW)},
    {SUM("nhwc", POOL_NHWC)},
    {MAX("nhwc", POOL_NHWC)},
    {MIN("nhwc", POOL_NHWC)},
    {UNSIGNED("nhwc", "max", POOL_NHWC)},
    {UNSIGNED("nhwc", "min", POOL_NHWC)},
    {SUM("nchw", POOL_NCHW)},
    {MAX("nchw", POOL_NCHW)},
    {SUM("ndhwc", POOL_NDHWC)},
    {MAX("ndhwc", POOL_NDHWC)},
    {MIN("ndhwc", POOL_NDHWC)},
    {0},
};

const mica_dialect_def linalg_window_part = {MICA_DIALECT_PART, .ops = ops};
