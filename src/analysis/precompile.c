// Units with equal flags are grouped, and each group gets the library headers that all of its units
// include in any case. Groups are formed from all units, cached or not, so that the cache cannot
// change what a parse sees.
#include "analysis/precompile.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/json.h"
#include "base/path.h"
#include "tree/conditions.h"

enum { SMALLEST_GROUP = 4 };

typedef struct {
  ParseRequest* request;
  bool pending;
  Strings headers;
} Member;

typedef VECTOR(Member) Members;

typedef struct {
  Members members;
  ParseRequest build;
} Group;

typedef VECTOR(Group) Groups;

static bool is_library_header(const Include* include) {
  const char* path = include->path;
  return include->angled && !include->target &&
         (!strpbrk(path, "./") || starts_with(path, "thrust/") || starts_with(path, "cub/") ||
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

static Members members_with(const Members* members, const char* header, bool has) {
  Members chosen = {0};
  EACH(member, *members) {
    if (strings_contain(&member->headers, header) == has) PUSH(chosen, *member);
  }
  return chosen;
}

typedef struct {
  const char* header;
  size_t users;
  size_t order;  // of first use
} Candidate;

typedef VECTOR(Candidate) Candidates;

static int most_used_first(const void* left_candidate, const void* right_candidate) {
  const Candidate* left = left_candidate;
  const Candidate* right = right_candidate;
  return left->users == right->users ? compare_numbers(left->order, right->order)
                                     : compare_numbers(right->users, left->users);
}

// The headers of CUDA's libraries, which take far longer to parse than the standard ones.
static Candidates heavy_headers(const Members* members) {
  Candidates heavy = {0};
  Map seen = {0};
  EACH(member, *members) {
    EACH(header, member->headers) {
      if (!strpbrk(*header, "./") || !set_add(&seen, slice_of(*header))) continue;
      PUSH(heavy, (Candidate){*header, members_with(members, *header, true).count, heavy.count});
    }
  }
  SORT(heavy, most_used_first);
  return heavy;
}

// Moves to `left` the few members that lack a library which the others use. Most of a library's
// cost comes with its first header, so no member is lost for a second one.
static Members narrow_group(Members members, Members* left) {
  size_t least = members.count * 3 / 4 > SMALLEST_GROUP ? members.count * 3 / 4 : SMALLEST_GROUP;
  Candidates heavy = heavy_headers(&members);
  Map libraries = {0};
  EACH(candidate, heavy) {
    Members with = members_with(&members, candidate->header, true);
    Slice library = {candidate->header, strcspn(candidate->header, "./")};
    if (with.count < least || !set_add(&libraries, library)) continue;
    Members without = members_with(&members, candidate->header, false);
    EACH(member, without) PUSH(*left, *member);
    members = with;
  }
  return members;
}

static Slice common_includes(const Members* members) {
  Buffer text = {0};
  EACH(header, members->items[0].headers) {
    if (!members_with(members, *header, false).count)
      append_format(&text, "#include <%s>\n", *header);
  }
  return buffer_slice(&text);
}

static void form_groups(Groups* groups, Members members) {
  while (members.count >= SMALLEST_GROUP) {
    Members left = {0};
    Group group = {.members = narrow_group(members, &left)};
    group.build = *group.members.items[0].request;
    group.build.shared_includes = common_includes(&group.members);
    PUSH(*groups, group);
    members = left;
  }
}

static Groups plan_groups(ParseRequest* requests, const Job* jobs, size_t count) {
  Map by_flags = {0};
  VECTOR(Members*) kinds = {0};
  for (size_t i = 0; i < count; i++) {
    if (requests[i].mode == PARSE_PLAIN) continue;
    Members* alike = map_get_or_new(&by_flags, slice_of(join_strings(&requests[i].flags, "\n")),
                                    sizeof(Members));
    if (!alike->count) PUSH(kinds, alike);
    PUSH(*alike, (Member){&requests[i], jobs[i].input != NULL, movable_headers(&requests[i])});
  }
  Groups groups = {0};
  EACH(alike, kinds) form_groups(&groups, **alike);
  return groups;
}

static const char* new_header_path(Precompiled* precompiled) {
  if (!precompiled->folder) precompiled->folder = make_scratch_folder("headers");
  if (!precompiled->folder) return NULL;
  PUSH(precompiled->files, format("%s/%zu.pch", precompiled->folder, precompiled->files.count));
  return LAST(precompiled->files);
}

static void share(const Group* group, const Job* job) {
  json_t* result =
      job->input && !job->failure ? json_loadb(job->output.data, job->output.size, 0, NULL) : NULL;
  Strings read = {0};
  EACH_JSON(path, json_object_get(result, "read"))
  PUSH(read, format("%s", json_string_value(path)));
  json_decref(result);
  if (!read.count) return;
  EACH(member, group->members) {
    member->request->precompiled = group->build.precompiled;
    member->request->precompiled_from = read;
  }
}

bool precompile_headers(Precompiled* precompiled, ParseRequest* requests, const Job* jobs,
                        size_t count, Pool pool, Error* error) {
  Groups groups = plan_groups(requests, jobs, count);
  Job* builds = allocate(groups.count * sizeof(Job));
  for (size_t i = 0; i < groups.count; i++) {
    Group* group = &groups.items[i];
    bool needed = false;
    EACH(member, group->members) needed |= member->pending;
    if (needed) group->build.precompiled = new_header_path(precompiled);
    if (group->build.precompiled) builds[i].input = &group->build;
  }
  pool.work = precompile;
  pool.activity = "precompiling";
  if (!run_jobs(&pool, builds, groups.count, error)) return false;
  for (size_t i = 0; i < groups.count; i++) share(&groups.items[i], &builds[i]);
  return true;
}

void remove_precompiled(Precompiled* precompiled) {
  EACH(path, precompiled->files) unlink(*path);
  if (precompiled->folder) rmdir(precompiled->folder);
  *precompiled = (Precompiled){0};
}
