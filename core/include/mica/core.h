// Every header of the core.
#ifndef MICA_CORE_H
#define MICA_CORE_H

#include <mica/affine.h>
#include <mica/attribute.h>
#include <mica/audit.h>
#include <mica/base.h>
#include <mica/builder.h>
#include <mica/change.h>
#include <mica/container.h>
#include <mica/context.h>
#include <mica/data_layout.h>
#include <mica/diagnostic.h>
#include <mica/dialect.h>
#include <mica/dominance.h>
#include <mica/elements.h>
#include <mica/fold.h>
#include <mica/indices.h>
#include <mica/interfaces.h>
#include <mica/ir.h>
#include <mica/kind.h>
#include <mica/lattice.h>
#include <mica/layout.h>
#include <mica/location.h>
#include <mica/memory.h>
#include <mica/number.h>
#include <mica/plugin.h>
#include <mica/reduction.h>
#include <mica/regrouping.h>
#include <mica/remark.h>
#include <mica/shape.h>
#include <mica/slice.h>
#include <mica/stamp.h>
#include <mica/structured.h>
#include <mica/symbol.h>
#include <mica/tiling.h>
#include <mica/type.h>
#include <mica/verify.h>

#endif
