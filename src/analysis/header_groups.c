#include "analysis/header_groups.h"

#include "base/map.h"

enum { SMALLEST_GROUP = 4 };

// Empty for the standard library.
static Slice library_of(const char* header) {
  return (Slice){header, strpbrk(header, "./") ? strcspn(header, "./") : 0};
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

// Each header once, in the order of first use.
static Candidates candidates_of(const Members* members) {
  Candidates candidates = {0};
  Map seen = {0};
  EACH(member, *members) {
    EACH(header, member->headers) {
      if (!set_add(&seen, slice_of(*header))) continue;
      PUSH(candidates,
           (Candidate){*header, members_with(members, *header, true).count, candidates.count});
    }
  }
  return candidates;
}

// Moves to `left` the few members that lack a library which the others use. Most of a library's
// cost comes with its first header, so no member is lost for a second one.
static Members narrow_group(Members members, Members* left) {
  size_t least = members.count * 3 / 4 > SMALLEST_GROUP ? members.count * 3 / 4 : SMALLEST_GROUP;
  Candidates candidates = candidates_of(&members);
  SORT(candidates, most_used_first);
  Map libraries = {0};
  EACH(candidate, candidates) {
    Slice library = library_of(candidate->header);
    // The standard headers are too quick to parse to lose a member for.
    if (!library.size) continue;
    Members with = members_with(&members, candidate->header, true);
    if (with.count < least || !set_add(&libraries, library)) continue;
    Members without = members_with(&members, candidate->header, false);
    EACH(member, without) PUSH(*left, *member);
    members = with;
  }
  return members;
}

static bool all_use_library(const Members* members, Slice library) {
  EACH(member, *members) {
    bool uses = false;
    EACH(header, member->headers) uses |= slices_equal(library_of(*header), library);
    if (!uses) return false;
  }
  return true;
}

// A standard header may include any other, and so may a library's. So a unit must already put up
// with one that it did not ask for.
static Slice shared_includes(const Members* members) {
  Buffer text = {0};
  Candidates candidates = candidates_of(members);
  EACH(candidate, candidates) {
    if (candidate->users * 2 >= members->count &&
        all_use_library(members, library_of(candidate->header)))
      append_format(&text, "#include <%s>\n", candidate->header);
  }
  return buffer_slice(&text);
}

HeaderGroups form_header_groups(Members members) {
  HeaderGroups groups = {0};
  while (members.count >= SMALLEST_GROUP) {
    Members left = {0};
    Members kept = narrow_group(members, &left);
    PUSH(groups, (HeaderGroup){kept, shared_includes(&kept)});
    members = left;
  }
  return groups;
}
