#include "sim/code/metadata.h"

#include <gelf.h>
#include <msgpack.h>
#include <string.h>

#include "sim/common/support.h"

enum { NOTE_AMDGPU_METADATA = 32 };

static msgpack_object member(msgpack_object map, const char* key) {
  for (size_t i = 0; map.type == MSGPACK_OBJECT_MAP && i < map.via.map.size; i++) {
    msgpack_object name = map.via.map.ptr[i].key;
    if (name.type == MSGPACK_OBJECT_STR && name.via.str.size == strlen(key) &&
        !memcmp(name.via.str.ptr, key, name.via.str.size)) {
      return map.via.map.ptr[i].val;
    }
  }
  return (msgpack_object){.type = MSGPACK_OBJECT_NIL};
}

static unsigned number_in(msgpack_object map, const char* key) {
  msgpack_object value = member(map, key);
  if (value.type == MSGPACK_OBJECT_BOOLEAN) return value.via.boolean;
  return value.type == MSGPACK_OBJECT_POSITIVE_INTEGER ? (unsigned)value.via.u64 : 0;
}

static const char* text_in(msgpack_object map, const char* key) {
  msgpack_object value = member(map, key);
  if (value.type != MSGPACK_OBJECT_STR) return "";
  return formatted("%.*s", (int)value.via.str.size, value.via.str.ptr);
}

static msgpack_object_array array_in(msgpack_object map, const char* key) {
  msgpack_object value = member(map, key);
  return value.type == MSGPACK_OBJECT_ARRAY ? value.via.array : (msgpack_object_array){0};
}

static KernelMetadata read_kernel(msgpack_object map) {
  msgpack_object_array arguments = array_in(map, ".args");
  KernelMetadata kernel = {
      .name = text_in(map, ".name"),
      .descriptor_symbol = text_in(map, ".symbol"),
      .arguments = zeroed(arguments.size * sizeof(Argument)),
      .argument_count = arguments.size,
      .argument_bytes = number_in(map, ".kernarg_segment_size"),
      .most_threads = number_in(map, ".max_flat_workgroup_size"),
      .vector_registers = number_in(map, ".vgpr_count"),
      .accumulation_registers = number_in(map, ".agpr_count"),
      .has_dynamic_stack = number_in(map, ".uses_dynamic_stack") != 0,
  };
  for (size_t i = 0; i < arguments.size; i++) {
    msgpack_object entry = arguments.ptr[i];
    Argument* argument = &kernel.arguments[i];
    *argument = (Argument){text_in(entry, ".value_kind"), number_in(entry, ".offset"),
                           number_in(entry, ".size")};
    kernel.argument_bytes = larger(kernel.argument_bytes, argument->offset + argument->size);
  }
  return kernel;
}

static void add_note(Metadata* metadata, const char* bytes, size_t size) {
  msgpack_unpacked note;
  msgpack_unpacked_init(&note);
  if (msgpack_unpack_next(&note, bytes, size, NULL) > 0) {
    metadata->target = text_in(note.data, "amdhsa.target");
    msgpack_object_array kernels = array_in(note.data, "amdhsa.kernels");
    metadata->kernels = resized(metadata->kernels,
                                (metadata->kernel_count + kernels.size) * sizeof(KernelMetadata));
    for (size_t i = 0; i < kernels.size; i++) {
      metadata->kernels[metadata->kernel_count++] = read_kernel(kernels.ptr[i]);
    }
  }
  msgpack_unpacked_destroy(&note);
}

// Code that was linked in partitions has a note for each.
static void add_notes(Metadata* metadata, Elf_Data* data) {
  GElf_Nhdr note;
  size_t name_at = 0;
  size_t body_at = 0;
  for (size_t at = 0; data && (at = gelf_getnote(data, at, &note, &name_at, &body_at));) {
    if (note.n_type == NOTE_AMDGPU_METADATA) {
      add_note(metadata, (const char*)data->d_buf + body_at, note.n_descsz);
    }
  }
}

Metadata read_metadata(const void* image, size_t size) {
  Metadata metadata = {0};
  elf_version(EV_CURRENT);
  Elf* elf = elf_memory((char*)image, size);
  for (Elf_Scn* section = NULL; (section = elf_nextscn(elf, section));) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) && header.sh_type == SHT_NOTE) {
      add_notes(&metadata, elf_getdata(section, NULL));
    }
  }
  elf_end(elf);
  if (!metadata.target) {
    stop(STATUS_UNSUPPORTED,
         "the program's GPU code has no metadata: it is damaged, or older than code object 3");
  }
  return metadata;
}
