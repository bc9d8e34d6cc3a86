// Rewrites the paths in #include and __has_include.
#include "tree/includes.h"
#include "base/path.h"
#include "rewrite/rewrite.h"
#include "tree/edits.h"

static void replace_header(File* file, size_t offset, const char* path, const char* hip) {
  add_edit(file, offset, strlen(path), hip, "CUDA header");
}

// Windows finds a header in any letter case and takes backslashes. hipcc's systems do not.
static void respell(File* file, const Include* include) {
  const char* folder = include->folder ? include->folder : parent_folder(file->path);
  add_edit(file, include->offset, strlen(include->path),
           relative_path(folder, include->target->path), "the file's real name");
}

static bool is_libcudacxx_header(const Include* include) {
  return include->angled && starts_with(include->path, "cuda/") && !*extension(include->path);
}

static void rewrite_include(Run* run, File* file, const Include* include) {
  if (include->target) {
    if (include->misspelled) respell(file, include);
    return;
  }
  const Mapping* mapping = find_header_mapping(&run->mappings, include->path);
  if (mapping && mapping->hip) {
    replace_header(file, include->offset, include->path, mapping->hip);
  } else if (mapping || is_libcudacxx_header(include)) {
    report_untranslated(run, file, include->directive->first + 2,
                        format("the header <%s>", include->path), mapping ? mapping->note : "");
  }
}

static void rewrite_has_include(const Run* run, File* file, const Directive* directive) {
  for (size_t i = directive->first; i < directive->end; i++) {
    const char* path = tested_include(file, i);
    const Mapping* mapping = path ? find_header_mapping(&run->mappings, path) : NULL;
    if (mapping && mapping->hip)
      replace_header(file, token_offset(file, i + 2) + 1, path, mapping->hip);
  }
}

// `#define HEADER <cuda_runtime.h>`, for a later `#include HEADER`.
static void rewrite_header_macro(const Run* run, File* file, const Directive* directive) {
  size_t body = macro_body_start(file, directive);
  Slice text = range_text(file, (TokenRange){body, directive->end});
  if (text.size < 2 || text.data[0] != '<' || text.data[text.size - 1] != '>') return;
  const char* path = copy_slice((Slice){text.data + 1, text.size - 2});
  const Mapping* mapping = find_header_mapping(&run->mappings, path);
  if (mapping && mapping->hip)
    replace_header(file, token_offset(file, body) + 1, path, mapping->hip);
}

void rewrite_includes(Run* run) {
  EACH(file, run->tree.files) {
    EACH(include, (*file)->includes) rewrite_include(run, *file, include);
    EACH(directive, (*file)->directives) {
      if (slice_in(directive->name, "if elif")) rewrite_has_include(run, *file, directive);
      if (slice_is(directive->name, "define")) rewrite_header_macro(run, *file, directive);
    }
  }
}
