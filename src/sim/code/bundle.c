#include "sim/code/bundle.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "sim/code/metadata.h"
#include "sim/common/support.h"

#define PLAIN_MAGIC "__CLANG_OFFLOAD_BUNDLE__"
#define COMPRESSED_MAGIC "CCOB"
#define AMD_TRIPLE "amdgcn-amd-amdhsa-"

typedef struct {
  const char* data;
  size_t size;
  size_t at;
} Reader;

static _Noreturn void stop_at_damage(void) {
  stop(STATUS_UNSUPPORTED, "the program's GPU code is damaged or cut short");
}

static const char* take(Reader* reader, size_t size) {
  if (reader->at > reader->size || size > reader->size - reader->at) stop_at_damage();
  reader->at += size;
  return reader->data + reader->at - size;
}

static uint64_t take_number(Reader* reader, size_t size) {
  uint64_t number = 0;
  memcpy(&number, take(reader, size), size);
  return number;
}

static bool take_magic(Reader* reader, const char* magic) {
  size_t size = strlen(magic);
  return reader->size >= size && !strncmp(reader->data, magic, size) && take(reader, size);
}

static void add_entry(Bundle* bundle, const char* triple, const void* image, size_t size) {
  const char* target = strstr(triple, AMD_TRIPLE);
  if (!target) return;
  target += strlen(AMD_TRIPLE);
  bundle->entries = resized(bundle->entries, (bundle->count + 1) * sizeof(BundleEntry));
  bundle->entries[bundle->count++] =
      (BundleEntry){formatted("%s", target + (*target == '-')), image, size};
}

static Bundle read_entries(Reader* reader) {
  Bundle bundle = {0};
  for (uint64_t left = take_number(reader, 8); left; left--) {
    Reader image = {reader->data, reader->size, take_number(reader, 8)};
    size_t size = take_number(reader, 8);
    size_t triple_size = take_number(reader, 8);
    char* triple = formatted("%.*s", (int)triple_size, take(reader, triple_size));
    add_entry(&bundle, triple, take(&image, size), size);
    free(triple);
  }
  return bundle;
}

static Bundle read_compressed(Reader* reader) {
  enum { ZLIB, ZSTD, NEWEST_VERSION = 3, HASH_SIZE = 8 };
  unsigned version = (unsigned)take_number(reader, 2);
  unsigned method = (unsigned)take_number(reader, 2);
  if (version > NEWEST_VERSION || method > ZSTD) {
    stop(STATUS_UNSUPPORTED, "version %u of compressed GPU code, with method %u, is not simulated",
         version, method);
  }
  size_t field = version < 3 ? 4 : 8;
  size_t total = version > 1 ? take_number(reader, field) : smaller(reader->size, INT32_MAX);
  uLongf size = take_number(reader, field);
  take(reader, HASH_SIZE);
  size_t packed_size = total - reader->at;
  const void* packed = take(reader, packed_size);
  void* plain = zeroed(size);
  bool is_whole = method == ZLIB
                      ? uncompress(plain, &size, packed, packed_size) == Z_OK
                      : ZSTD_decompress(plain, size, packed,
                                        ZSTD_findFrameCompressedSize(packed, packed_size)) == size;
  if (!is_whole) stop_at_damage();
  return read_bundle(plain, size);  // NOLINT(clang-analyzer-unix.Malloc): the entries point into it
}

static Bundle read_lone_object(Reader reader) {
  Elf64_Ehdr header;
  reader.at = 0;
  memcpy(&header, take(&reader, sizeof header), sizeof header);
  Bundle bundle = {0};
  if (header.e_machine != EM_AMDGPU) return bundle;
  // The linker puts the section table last.
  size_t size = header.e_shoff + (size_t)header.e_shnum * header.e_shentsize;
  reader.at = 0;
  const void* image = take(&reader, size);
  add_entry(&bundle, read_metadata(image, size).target, image, size);
  return bundle;
}

Bundle read_bundle(const void* data, size_t size) {
  Reader reader = {data, size, 0};
  if (take_magic(&reader, PLAIN_MAGIC)) return read_entries(&reader);
  if (take_magic(&reader, COMPRESSED_MAGIC)) return read_compressed(&reader);
  if (take_magic(&reader, ELFMAG)) return read_lone_object(reader);
  return (Bundle){0};
}

static bool is_for(const char* target, const char* name) {
  return *name && skip_prefix(&target, name) && (!*target || *target == ':');
}

const BundleEntry* entry_for(const Bundle* bundle, const Gpu* gpu) {
  const BundleEntry* generic = NULL;
  for (size_t i = 0; i < bundle->count; i++) {
    const BundleEntry* entry = &bundle->entries[i];
    // Such code may touch pageable host memory, which the simulated GPUs cannot.
    if (strstr(entry->target, "xnack+")) continue;
    if (is_for(entry->target, gpu->name)) return entry;
    if (is_for(entry->target, gpu->generic_name)) generic = entry;
  }
  return generic;
}

char* describe_targets(const Bundle* bundle) {
  char* list = formatted("%s", bundle->count ? bundle->entries[0].target : "no AMD GPU");
  for (size_t i = 1; i < bundle->count; i++) {
    char* longer = formatted("%s, %s", list, bundle->entries[i].target);
    free(list);
    list = longer;
  }
  return list;
}
