// uthash, with its memory from mimalloc.
#ifndef MICA_REFLECT_HASH_TABLE_H
#define MICA_REFLECT_HASH_TABLE_H

#include <mimalloc.h>

#define uthash_malloc(size) mi_malloc(size)
#define uthash_free(memory, size) mi_free(memory)
#define HASH_NONFATAL_OOM 1
#include <uthash.h>

#endif
