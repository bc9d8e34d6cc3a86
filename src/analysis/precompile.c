// Groups are formed from all units with equal flags, cached or not, so that the cache cannot change
// what a parse sees.
#include "analysis/precompile.h"

#include <ctype.h>

#include "analysis/header_groups.h"
#include "base/json.h"
#include "base/scratch.h"
#include "tree/conditions.h"

// A user's header may lack an extension too, and may read the user's macros.
static bool is_cpp_header(const char* path) {
  return word_in(
      path,
      "algorithm any array atomic bit bitset cassert cctype cerrno cfloat charconv chrono "
      "cinttypes climits cmath complex concepts condition_variable csignal cstdarg cstddef cstdint "
      "cstdio cstdlib cstring ctime deque exception filesystem forward_list fstream functional "
      "future initializer_list iomanip ios iosfwd iostream istream iterator limits list locale map "
      "memory mutex new numbers numeric optional ostream queue random ranges ratio regex set "
      "shared_mutex span sstream stack stdexcept string string_view thread tuple type_traits "
      "typeinfo unordered_map unordered_set utility valarray variant vector");
}

static bool is_library_header(const Include* include) {
  const char* path = include->path;
  return include->angled && !include->target &&
         (is_cpp_header(path) || starts_with(path, "thrust/") || starts_with(path, "cub/") ||
          starts_with(path, "cuda/") || starts_with(path, "cooperative_groups"));
}

static bool configures_libraries(const File* file, const Directive* line) {
  static const char* const prefixes[] = {"__",         "THRUST_",  "CUB_",    "CCCL_",
                                         "LIBCUDACXX", "CUDA_API", "CUDA_NO", "NDEBUG"};
  Slice name = token_text(file, line->first + 2);
  if (!slice_in(line->name, "define undef") || line->first < file->body_start) return false;
  // Names like _GNU_SOURCE are reserved for the libraries.
  if (name.size > 1 && name.data[0] == '_' && isupper((unsigned char)name.data[1])) return true;
  for (size_t i = 0; i < COUNT(prefixes); i++) {
    if (slice_starts_with(name, prefixes[i])) return true;
  }
  return false;
}

// Returns false if the file sets a macro that the headers might read.
static bool collect_headers(const File* file, bool is_certain, Map* seen, Strings* headers) {
  if (!set_add(seen, KEY_OF(file->index))) return true;
  EACH(line, file->directives) {
    if (configures_libraries(file, line)) return false;
  }
  EACH(include, file->includes) {
    bool always = is_certain && !is_conditional(file, include->directive->first);
    if (always && is_library_header(include)) push_unique(headers, include->path);
    if (include->target && !collect_headers(include->target, always, seen, headers)) return false;
  }
  return true;
}

static Strings movable_headers(const ParseRequest* request) {
  Strings headers = {0};
  bool movable = collect_headers(request->root, true, &(Map){0}, &headers);
  EACH(flag, request->flags)
    movable &= !starts_with(*flag, "-include") || is_implicit_include(*flag);
  return movable ? headers : (Strings){0};
}

static HeaderGroups plan_groups(const ParseRequest* requests, size_t count) {
  Map by_flags = {0};
  VECTOR(Members*) kinds = {0};
  for (size_t i = 0; i < count; i++) {
    if (requests[i].mode == PARSE_PLAIN) continue;
    Members* alike = map_get_or_new(&by_flags, slice_of(join_strings(&requests[i].flags, "\n")),
                                    sizeof(Members));
    if (!alike->count) PUSH(kinds, alike);
    PUSH(*alike, (Member){i, movable_headers(&requests[i])});
  }
  HeaderGroups groups = {0};
  EACH(alike, kinds) {
    HeaderGroups formed = form_header_groups(**alike);
    EACH(group, formed) PUSH(groups, *group);
  }
  return groups;
}

static void share(const HeaderGroup* group, const Job* job, ParseRequest* requests) {
  if (!job->input || job->failure) return;
  json_t* result = json_loadb(job->output.data, job->output.size, 0, NULL);
  Strings read = {0};
  EACH_JSON(path, json_object_get(result, "read"))
    PUSH(read, format("%s", json_string_value(path)));
  json_decref(result);
  if (!read.count) return;
  EACH(member, group->members) {
    requests[member->request].precompiled = ((const ParseRequest*)job->input)->precompiled;
    requests[member->request].precompiled_from = read;
  }
}

bool precompile_headers(ParseRequest* requests, const Job* jobs, size_t count, Pool pool,
                        Error* error) {
  HeaderGroups groups = plan_groups(requests, count);
  const char* folder = NULL;
  Job* builds = allocate(groups.count * sizeof(Job));
  for (size_t i = 0; i < groups.count; i++) {
    const HeaderGroup* group = &groups.items[i];
    bool needed = false;
    EACH(member, group->members) needed |= jobs[member->request].input != NULL;
    if (needed && !folder) folder = make_scratch_folder("headers");
    if (!needed || !folder) continue;
    ParseRequest* build = NEW(ParseRequest);
    *build = requests[group->members.items[0].request];
    build->shared_includes = group->includes;
    build->precompiled = format("%s/%zu.pch", folder, i);
    builds[i].input = build;
  }
  pool.work = precompile;
  pool.activity = "precompiling";
  if (!run_jobs(&pool, builds, groups.count, error)) return false;
  for (size_t i = 0; i < groups.count; i++) share(&groups.items[i], &builds[i], requests);
  return true;
}
