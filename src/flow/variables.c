#include "flow/variables.h"

Variables* new_variables(size_t local_count) {
  size_t count = local_count / PAGE_SLOTS + 1;
  Variables* variables = allocate(sizeof(Variables) + count * sizeof(Page*));
  variables->page_count = count;
  return variables;
}

const Content* variable_content(const Variables* variables, size_t local) {
  const Page* page = variables->pages[local / PAGE_SLOTS];
  return page ? page->slots[local % PAGE_SLOTS] : NULL;
}

void set_variable(Variables* variables, size_t local, const Content* content) {
  Page** page = &variables->pages[local / PAGE_SLOTS];
  if (!*page || (*page)->owner != variables) {
    Page* copy = NEW(Page);
    if (*page) *copy = **page;
    copy->owner = variables;
    *page = copy;
  }
  (*page)->slots[local % PAGE_SLOTS] = content;
}

static bool has_member(const Content* content, int64_t key) {
  for (size_t i = 0; i < content->member_count; i++) {
    if (content->members[i].key == key) return true;
  }
  return false;
}

static ValueId join_wholes(Maker* maker, BlockId block, const Arrivals* arrivals,
                           const Content* const* contents) {
  bool same = true;
  for (size_t i = 1; i < arrivals->count; i++) same &= contents[i]->whole == contents[0]->whole;
  if (same) return contents[0]->whole;
  ValueId phi = add_value(maker, (Instruction){.opcode = I_PHI}, block, 0);
  for (size_t i = 0; i < arrivals->count; i++) {
    PUSH(maker->body.values.items[phi].inputs,
         (PhiInput){arrivals->items[i].from, contents[i]->whole});
  }
  return phi;
}

static const Content* join_contents(Maker* maker, BlockId block, const Arrivals* arrivals,
                                    const Content* const* contents) {
  size_t count = arrivals->count;
  bool same = true;
  for (size_t i = 1; i < count; i++) same &= contents[i] == contents[0];
  if (same) return contents[0];
  const Content* joined = plain_content(join_wholes(maker, block, arrivals, contents));
  for (size_t i = 0; i < count; i++) {
    for (size_t index = 0; index < contents[i]->member_count; index++) {
      int64_t key = contents[i]->members[index].key;
      if (has_member(joined, key)) continue;
      const Content** parts = (const Content**)allocate(count * sizeof(Content*));
      for (size_t way = 0; way < count; way++)
        parts[way] = member_content(maker, contents[way], key);
      joined = with_member(joined, key, join_contents(maker, block, arrivals, parts));
    }
  }
  return joined;
}

static void join_page(Maker* maker, BlockId block, const Arrivals* arrivals, size_t page,
                      Variables* joined) {
  const Content** contents = (const Content**)allocate(arrivals->count * sizeof(Content*));
  for (size_t local = page * PAGE_SLOTS; local < (page + 1) * PAGE_SLOTS; local++) {
    size_t set = 0;
    while (set < arrivals->count &&
           (contents[set] = variable_content(arrivals->items[set].variables, local)))
      set++;
    if (set == arrivals->count)
      set_variable(joined, local, join_contents(maker, block, arrivals, contents));
  }
}

Variables* join_variables(Maker* maker, BlockId block, const Arrivals* arrivals) {
  const Variables* first = arrivals->items[0].variables;
  Variables* joined = new_variables(first->page_count * PAGE_SLOTS - 1);
  for (size_t page = 0; page < first->page_count; page++) {
    bool same = true;
    EACH(arrival, *arrivals) same &= arrival->variables->pages[page] == first->pages[page];
    if (same) {
      joined->pages[page] = first->pages[page];
    } else if (first->pages[page]) {
      join_page(maker, block, arrivals, page, joined);
    }
  }
  return joined;
}

static bool add_change(Changes* changes, Change change) {
  EACH(known, *changes) {
    if (known->local == change.local && known->path.length == change.path.length &&
        !memcmp(known->path.keys, change.path.keys, change.path.length * sizeof(int64_t)))
      return false;
  }
  PUSH(*changes, change);
  return true;
}

static bool add_differences(Maker* maker, Changes* changes, Change where, const Content* start,
                            const Content* end) {
  if (start == end) return false;
  bool added = start->whole != end->whole && add_change(changes, where);
  if (where.path.length == LONGEST_PATH) return added;
  where.path.length++;
  const Content* sides[] = {start, end};
  for (size_t side = 0; side < 2; side++) {
    for (size_t i = 0; i < sides[side]->member_count; i++) {
      int64_t key = sides[side]->members[i].key;
      if (side && has_member(start, key)) continue;
      where.path.keys[where.path.length - 1] = key;
      added |= add_differences(maker, changes, where, member_content(maker, start, key),
                               member_content(maker, end, key));
    }
  }
  return added;
}

bool add_changes(Maker* maker, Changes* changes, const Variables* start, const Variables* end) {
  bool added = false;
  for (size_t page = 0; page < start->page_count; page++) {
    if (!start->pages[page] || start->pages[page] == end->pages[page]) continue;
    for (size_t local = page * PAGE_SLOTS; local < (page + 1) * PAGE_SLOTS; local++) {
      const Content* before = variable_content(start, local);
      const Content* after = variable_content(end, local);
      if (before && after)
        added |= add_differences(maker, changes, (Change){.local = local}, before, after);
    }
  }
  return added;
}
